package kv

// An Option configures a store.
type Option func(*config)

type config struct {
	text bool
}

func configure(opts []Option) (cfg config) {
	for _, opt := range opts {
		opt(&cfg)
	}
	return cfg
}

// WithTextValues makes typed handles store the text form of their values, as they
// do on every back end but memory. Use it to find out early whether a program's
// types survive that, or to read them with the string commands.
func WithTextValues() Option { return func(cfg *config) { cfg.text = true } }
