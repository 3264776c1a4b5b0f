package limit_test

import (
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/quintet/quintet/internal/recipetest"
	"github.com/quintet/quintet/kv/limit"
)

func TestMiddleware(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s, served := recipetest.Store(t), 0
		byPath := limiter(t, s, limit.FixedWindow(1, 3*time.Second)).Middleware(func(r *http.Request) string { return r.URL.Path })
		handler := byPath(http.HandlerFunc(func(http.ResponseWriter, *http.Request) { served++ }))
		answers := func(path string, status int, retryAfter string) {
			t.Helper()
			w := httptest.NewRecorder()
			handler.ServeHTTP(w, httptest.NewRequest(http.MethodGet, path, nil))
			assert.Equal(t, status, w.Code)
			assert.Equal(t, retryAfter, w.Result().Header.Get("Retry-After"))
		}
		answers("/a", http.StatusOK, "")
		answers("/b", http.StatusOK, "")
		answers("/a", http.StatusTooManyRequests, "3")
		time.Sleep(time.Second - 1)
		answers("/a", http.StatusTooManyRequests, "3")
		time.Sleep(time.Nanosecond)
		answers("/a", http.StatusTooManyRequests, "2")
		time.Sleep(2*time.Second - 1)
		answers("/a", http.StatusTooManyRequests, "1")
		time.Sleep(time.Nanosecond)
		answers("/a", http.StatusOK, "")

		require.NoError(t, s.Close())
		answers("/c", http.StatusServiceUnavailable, "")
		assert.Equal(t, 3, served)
	})
}
