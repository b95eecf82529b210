package main_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/doudizhu/doudizhu/internal/dev/apitest"
)

// proxy is a real one, on loopback.
type proxy struct {
	t            *testing.T
	folder, addr string
	scheme       string
	roots        *x509.CertPool
}

func newProxy(t *testing.T) *proxy {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	require.NoError(t, listener.Close())
	return &proxy{t: t, folder: t.TempDir(), addr: listener.Addr().String(), scheme: "http"}
}

// example returns a file of deploy/, with the test's own addresses and paths.
func example(t *testing.T, name string, oldAndNew ...string) string {
	text, err := os.ReadFile(filepath.Join("../../deploy", name))
	require.NoError(t, err)
	for i := 0; i < len(oldAndNew); i += 2 {
		require.Contains(t, string(text), oldAndNew[i])
	}
	return strings.NewReplacer(oldAndNew...).Replace(string(text))
}

func (p *proxy) write(name, text string) string {
	path := filepath.Join(p.folder, name)
	require.NoError(p.t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func (p *proxy) run(program string, arguments ...string) {
	needProgram(p.t, program)
	command, log := exec.Command(program, arguments...), &apitest.Log{}
	command.Env = append(os.Environ(), "XDG_DATA_HOME="+p.folder, "XDG_CONFIG_HOME="+p.folder)
	command.Stdout, command.Stderr = log, log
	require.NoError(p.t, command.Start())
	p.t.Cleanup(func() {
		_ = command.Process.Signal(syscall.SIGTERM) // it may have ended already
		_ = command.Wait()
	})
	require.Eventually(p.t, func() bool {
		connection, err := net.Dial("tcp", p.addr)
		return err == nil && connection.Close() == nil
	}, time.Minute, 10*time.Millisecond, "%s did not start: %s", program, log)
}

func (p *proxy) runNginx(site string) {
	p.t.Setenv("PATH", os.Getenv("PATH")+":/usr/sbin")
	p.run("nginx", "-p", p.folder, "-e", "stderr", "-c", p.write("nginx.conf", fmt.Sprintf(`
		daemon off; master_process off; pid nginx.pid; events {}
		http {
			access_log off;
			client_body_temp_path temp; proxy_temp_path temp; fastcgi_temp_path temp; uwsgi_temp_path temp; scgi_temp_path temp;
			%s
		}`, site)))
}

// certify writes the certificate that httptest has for 127.0.0.1, under Let's Encrypt's names.
func (p *proxy) certify() {
	lender := httptest.NewTLSServer(nil)
	defer lender.Close()
	key, err := x509.MarshalPKCS8PrivateKey(lender.TLS.Certificates[0].PrivateKey)
	require.NoError(p.t, err)
	p.write("privkey.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: key})))
	p.write("fullchain.pem", string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: lender.Certificate().Raw})))
	p.scheme, p.roots = "https", x509.NewCertPool()
	p.roots.AddCert(lender.Certificate())
}

// client calls a path of the proxy from 127.0.0.host.
func (p *proxy) client(host byte, path string) *apitest.Client {
	client := apitest.NewClient(p.t, p.scheme+"://"+p.addr+path)
	dialer := net.Dialer{LocalAddr: &net.TCPAddr{IP: net.IPv4(127, 0, 0, host)}}
	client.HTTP.Transport = &http.Transport{DialContext: dialer.DialContext, TLSClientConfig: &tls.Config{RootCAs: p.roots}}
	return client
}
