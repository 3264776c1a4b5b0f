// Package backend holds what handles and recipes need of a back end beyond its
// commands.
package backend

import (
	"context"
	"reflect"
)

// Bind returns c with its network calls bounded by ctx. A wrapper that merely
// inherits WithContext would be shed by it, so such a c is returned as it is.
func Bind[C interface{ WithContext(context.Context) C }](ctx context.Context, c C) C {
	if bound := c.WithContext(ctx); reflect.TypeOf(bound) == reflect.TypeOf(c) {
		return bound
	}
	return c
}
