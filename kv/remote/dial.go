package remote

import (
	"context"
	"errors"
	"fmt"
	neturl "net/url"
	"runtime"
	"strings"

	"github.com/redis/go-redis/v9"

	"github.com/quintet/quintet/internal/errs"
	"github.com/quintet/quintet/kv"
)

// What a URL parser says of a malformed URL may quote part of its password.
var errURL = errs.Because(kv.ErrInvalid,
	"the URL is not like redis://user:password@host:port/db; in a password, percent-encode @ / ? # and %%")

// Dial connects to the server or the cluster at url, and fails if it does not answer.
//
//	redis://user:password@host:6379/0            one server, or any node of a cluster
//	rediss://host:6379                           the same with TLS
//	unix:///run/redis.sock                       one server
//	redis://a:6379?addr=b:6379&addr=c:6379       a cluster, by several nodes
//	redis://a:26379?master_name=m&addr=b:26379   Sentinel
//
// With Sentinel, user:password@ is for the sentinels, and the parameters username and password
// are for the master. Other parameters are those of [redis.ParseURL], [redis.ParseClusterURL] and
// [redis.ParseFailoverURL]. No error shows the password.
func Dial(url string) (*Client, error) {
	rdb, err := connect(url)
	if err != nil {
		return nil, fmt.Errorf("remote: dial: %w", err)
	}
	c := New(rdb)
	c.owned = true
	return c, nil
}

func connect(url string) (redis.UniversalClient, error) {
	u, err := neturl.Parse(url)
	if err != nil || strings.Contains(u.Opaque+u.EscapedPath()+u.RawQuery, "@") || u.Fragment != "" {
		return nil, errURL
	}
	query, err := neturl.ParseQuery(u.RawQuery)
	switch {
	case err != nil:
		return nil, errURL
	case query.Has("master_name"):
		return open(url, parseSentinel, redis.NewFailoverClient, func(o *redis.FailoverOptions) *int { return &o.PoolSize })
	case !query.Has("addr"):
		one, err := open(url, redis.ParseURL, redis.NewClient, func(o *redis.Options) *int { return &o.PoolSize })
		if err != nil || !isCluster(context.Background(), one) {
			return one, err
		}
		_ = one.Close() // it has served to find the cluster
	case strings.Trim(u.Path, "/0") != "":
		return nil, errs.Because(kv.ErrInvalid, "a cluster has only database 0")
	}
	return open(url, redis.ParseClusterURL, redis.NewClusterClient, func(o *redis.ClusterOptions) *int { return &o.PoolSize })
}

func parseSentinel(url string) (*redis.FailoverOptions, error) {
	o, err := redis.ParseFailoverURL(url)
	switch {
	case err != nil && strings.Contains(url, "password="): // an unknown parameter may be the rest of it
		return nil, errors.New("a parameter is unknown or malformed; in a password, percent-encode &")
	case err == nil && (o.RouteByLatency || o.RouteRandomly): // on which NewFailoverClient panics
		return nil, errors.New("route_by_latency and route_randomly need redis.NewFailoverClusterClient and New")
	}
	return o, err
}

// Connections are made as they are needed, so a large pool costs nothing until pops block.
const minPoolSize = 128

func open[O any, C redis.UniversalClient](url string, parse func(string) (*O, error), newClient func(*O) C, poolSize func(*O) *int) (redis.UniversalClient, error) {
	o, err := parse(url)
	if err != nil {
		return nil, errs.Because(kv.ErrInvalid, "%v", err)
	}
	if size := poolSize(o); *size <= 0 {
		*size = max(minPoolSize, 10*runtime.GOMAXPROCS(0))
	}
	c := newClient(o)
	if err := c.Ping(context.Background()).Err(); err != nil {
		return nil, errors.Join(err, c.Close())
	}
	return c, nil
}
