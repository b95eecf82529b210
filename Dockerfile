FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG VERSION=docker
RUN CGO_ENABLED=0 go build -trimpath -ldflags "-s -w -X main.release=$VERSION" -o /out/doudizhu ./cmd/api \
 && mkdir -m 1777 /out/tmp \
 && install -d -o 65532 -g 65532 /out/data

FROM scratch
# The certificates are for PostgreSQL over TLS.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /out /
USER 65532:65532
ENV DOUDIZHU_ADDR=:8080 DOUDIZHU_DB=/data/doudizhu.db
VOLUME /data
EXPOSE 8080
ENTRYPOINT ["/doudizhu"]
