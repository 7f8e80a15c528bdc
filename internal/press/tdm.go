package press

import "reflect"

// TDMState says whether a publisher reserves text and data mining (T3).
type TDMState string

// The states of a reservation.
const (
	TDMReserved TDMState = "reserved"
	TDMNone     TDMState = "none"
	TDMUnknown  TDMState = "unknown"
)

// ReservationHeader, with the value 1, passes a reservation on to whoever receives an answer.
const ReservationHeader = "tdm-reservation"

// CarriesReserved reports whether the data of an answer or a page holds, at any depth, an article
// or a card that is reserved. It looks at the data itself so that no new route can forget to say so.
// The data must hold no cycle.
func CarriesReserved(data any) bool { return holdsReserved(reflect.ValueOf(data)) }

func holdsReserved(value reflect.Value) bool {
	switch value.Kind() {
	case reflect.String:
		return value.Type() == reflect.TypeFor[TDMState]() && TDMState(value.String()) == TDMReserved
	case reflect.Pointer, reflect.Interface:
		return holdsReserved(value.Elem())
	case reflect.Struct:
		return structHoldsReserved(value)
	case reflect.Slice, reflect.Map:
		for _, element := range value.Seq2() {
			if holdsReserved(element) {
				return true
			}
		}
		return false
	default:
		return false
	}
}

func structHoldsReserved(value reflect.Value) bool {
	if value.Type() == reflect.TypeFor[TDM]() {
		return TDMState(value.FieldByName("State").String()) == TDMReserved
	}
	for field, content := range value.Fields() {
		// Neither JSON nor a template can show any other field.
		if (field.IsExported() || field.Anonymous) && holdsReserved(content) {
			return true
		}
	}
	return false
}
