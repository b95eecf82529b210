package handlers

import (
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"
)

// metrics has only labels whose values the server chooses, so clients cannot make it grow.
type metrics struct {
	requests *prometheus.CounterVec
	seconds  *prometheus.HistogramVec
	open     prometheus.Gauge
	page     http.Handler
}

func newMetrics(config Config) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "doudizhu_games_in_memory", Help: "Games in this server's cache."},
		func() float64 { return float64(config.Tables.GamesInMemory()) })
	add.NewCounterFunc(prometheus.CounterOpts{Name: "doudizhu_moves_total", Help: "Moves that this server has stored."},
		func() float64 { return float64(config.Tables.MovesStored()) })
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "doudizhu_bot_jobs", Help: "Bots' turns and hints, running or queued."},
		func() float64 { return float64(config.Bots.Jobs()) })
	add.NewGaugeFunc(prometheus.GaugeOpts{Name: "doudizhu_analysis_jobs", Help: "Reviews, solves and statistics, running or queued."},
		func() float64 { return float64(config.Analysis.Jobs()) })
	return &metrics{
		requests: add.NewCounterVec(prometheus.CounterOpts{Name: "doudizhu_requests_total", Help: "Requests answered."},
			[]string{"route", "status"}),
		seconds: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "doudizhu_request_seconds", Help: "Time to answer, waits included.",
			Buckets: []float64{.001, .0025, .005, .01, .025, .1, .25, 1, 5, 60},
		}, []string{"route"}),
		open: add.NewGauge(prometheus.GaugeOpts{Name: "doudizhu_open_streams", Help: "Event streams and long polls."}),
		page: promhttp.HandlerFor(registry, promhttp.HandlerOpts{}),
	}
}

func (m *metrics) count(route string, status int, took time.Duration) {
	m.requests.WithLabelValues(route, strconv.Itoa(status)).Inc()
	m.seconds.WithLabelValues(route).Observe(took.Seconds())
}

// @Summary Read the Prometheus metrics
// @Description From another machine, or through a proxy, this needs the operator's key: in X-API-Key, or in Authorization after "Bearer ".
// @ID metrics
// @Tags server
// @Security Operator
// @Produce plain
// @Success 200 {string} string "Prometheus's text format."
// @Failure 403 {object} wire.Problem "forbidden"
// @Router /metrics [get]
func (a *api) serveMetrics(c *gin.Context) (any, error) {
	if err := a.checkScraper(c); err != nil {
		return nil, err
	}
	a.metrics.page.ServeHTTP(c.Writer, c.Request)
	return nil, nil
}

// checkScraper also takes the key as a bearer token, which every Prometheus can send.
func (a *api) checkScraper(c *gin.Context) error {
	// A proxy on this machine makes every client look local.
	if a.clientAddr(c).IsLoopback() && !looksRelayed(c) {
		return nil
	}
	if scheme, key, _ := strings.Cut(c.GetHeader("Authorization"), " "); strings.EqualFold(scheme, "Bearer") && c.GetHeader("X-API-Key") == "" {
		return a.checkKey(key, "Authorization")
	}
	return a.checkOperator(c)
}
