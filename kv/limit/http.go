package limit

import (
	"net/http"
	"strconv"
	"time"
)

// Middleware counts each request against the key that key gives for it. It answers a refused one
// with 429 and a Retry-After in seconds, rounded up, and answers 503 if the back end fails.
func (l *Limiter) Middleware(key func(*http.Request) string) func(http.Handler) http.Handler {
	return func(next http.Handler) http.Handler {
		return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch res, err := l.Allow(r.Context(), key(r)); {
			case err != nil:
				refuse(w, http.StatusServiceUnavailable)
			case !res.Allowed:
				w.Header().Set("Retry-After", strconv.FormatInt(int64((res.RetryAfter-1)/time.Second+1), 10))
				refuse(w, http.StatusTooManyRequests)
			default:
				next.ServeHTTP(w, r)
			}
		})
	}
}

func refuse(w http.ResponseWriter, status int) { http.Error(w, http.StatusText(status), status) }
