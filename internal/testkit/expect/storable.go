package expect

import (
	"encoding/json"
	"reflect"
	"strings"
	"testing"
	"unicode/utf8"
)

// Storable checks that PostgreSQL could keep a value: it can be written as JSON, and each string
// in it is UTF-8 with no NUL.
func Storable[T any](t testing.TB, value T) {
	t.Helper()
	if _, err := json.Marshal(value); err != nil {
		t.Errorf("%+v cannot be stored: %v", value, err)
	}
	var walk func(path string, v reflect.Value)
	walk = func(path string, v reflect.Value) {
		switch v.Kind() {
		case reflect.String:
			if s := v.String(); !utf8.ValidString(s) || strings.Contains(s, "\x00") {
				t.Errorf("%s cannot be stored: %q", path, s)
			}
		case reflect.Pointer:
			walk(path, v.Elem())
		case reflect.Slice:
			for i := range v.Len() {
				walk(path, v.Index(i))
			}
		case reflect.Struct:
			for field, part := range v.Fields() {
				if field.IsExported() {
					walk(path+"."+field.Name, part)
				}
			}
		default:
		}
	}
	walk("the value", reflect.ValueOf(value))
}
