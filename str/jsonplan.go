package str

import (
	"fmt"
	"reflect"
)

// A plan describes how JSON writes a type that it can also read back.
// The plan of a recursive type leads back to itself.
type plan struct {
	by     *pair   // the type's own methods, if JSON leaves it to them
	key    *plan   // of a map
	elem   *plan   // of a map, slice, array or pointer
	fields []field // of a struct
}

// planJSON returns the plan of t, or says which part of t would be lost.
func planJSON(t reflect.Type) (*plan, error) {
	return planner{}.plan(site{t, true})
}

// A site is a type in some position. JSON calls a marshaler with a pointer
// receiver only where the value is addressable.
type site struct {
	typ         reflect.Type
	addressable bool
}

// A planner remembers the plans that it has begun, which ends recursion.
type planner map[site]*plan

func (pl planner) plan(s site) (*plan, error) {
	if p, ok := pl[s]; ok {
		return p, nil
	}
	by, err := jsonMethods(s)
	if err != nil {
		return nil, err
	}
	p := &plan{by: by}
	pl[s] = p
	if _, scalar := scalarCodec(s.typ); by != nil || scalar && s.typ.Kind() != reflect.Slice {
		return p, nil
	}
	switch t := s.typ; t.Kind() {
	case reflect.Pointer, reflect.Slice:
		p.elem, err = pl.plan(site{t.Elem(), true})
	case reflect.Array:
		p.elem, err = pl.plan(site{t.Elem(), s.addressable})
	case reflect.Map:
		if p.key, err = planKey(t.Key()); err == nil {
			p.elem, err = pl.plan(site{t.Elem(), false})
		}
	case reflect.Struct:
		p.fields, err = pl.planFields(s)
	default:
		err = fmt.Errorf("%v values (%v) have no text form", t.Kind(), t)
	}
	return p, err
}

func (pl planner) planFields(s site) ([]field, error) {
	fields, err := jsonFields(s.typ)
	if err != nil {
		return nil, err
	}
	for i, f := range fields {
		if fields[i].plan, err = pl.plan(site{f.typ, s.addressable || f.indirect}); err != nil {
			return nil, f.blame(err)
		}
	}
	return fields, nil
}

// jsonMethods returns the methods by which JSON converts s, or nil if it goes by
// the type's structure. It fails if JSON would not write and read s the same way.
func jsonMethods(s site) (*pair, error) {
	t := s.typ
	if t.Kind() == reflect.Pointer && t.Name() != "" {
		if jsonPair.marshal.on(t.Elem()) || textPair.marshal.on(t.Elem()) {
			return nil, fmt.Errorf("JSON would not call an unmarshaler through the named pointer %v", t)
		}
	}
	if jsonPair.unmarshal.on(t) { // JSON reads by it, however it writes
		if err := jsonPair.unmarshal.check(t); err != nil {
			return nil, err
		}
	}
	for _, p := range []*pair{&jsonPair, &textPair} {
		if p.marshal.on(t) {
			return p, checkCalled(p, s)
		}
	}
	if textPair.unmarshal.on(t) && !jsonPair.unmarshal.on(t) && t.Kind() != reflect.String {
		return nil, textPair.check(t) // it would be read from a string and written as none
	}
	return nil, nil
}

// checkCalled is p.check, and also makes sure that JSON calls both methods at s.
func checkCalled(p *pair, s site) error {
	switch err := p.check(s.typ); {
	case err != nil:
		return err
	case !s.addressable && !s.typ.Implements(p.marshal.iface):
		return fmt.Errorf("JSON would not call the %v of *%v inside a map", p.marshal.iface, s.typ)
	case s.typ.Name() == "":
		return fmt.Errorf("JSON would not call the %v of the unnamed %v", p.unmarshal.iface, s.typ)
	}
	return nil
}

// planKey returns the plan of a map's key type, for which JSON has rules of its own.
func planKey(t reflect.Type) (*plan, error) {
	writes, reads := textPair.marshal.on(t), textPair.unmarshal.on(t)
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.String && writes && reads:
		return nil, fmt.Errorf("JSON would not call the %v of the map key %v", textPair.marshal.iface, t)
	case t.Kind() == reflect.String:
		return &plan{}, nil
	case writes || reads:
		return &plan{by: &textPair}, checkCalled(&textPair, site{t, false})
	case zero.CanInt() || zero.CanUint():
		return &plan{}, nil
	}
	return nil, fmt.Errorf("JSON has no map keys of type %v", t)
}
