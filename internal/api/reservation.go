package api

import (
	"github.com/danielgtaylor/huma/v2"

	"github.com/kiosque/kiosque/internal/press"
)

// declareReservation is a huma.Transformer that passes on the reservations in any JSON answer.
func declareReservation(ctx huma.Context, _ string, body any) (any, error) {
	if value := reservationOf(body); value != "" {
		ctx.SetHeader(press.ReservationHeader, value)
	}
	return body, nil
}

// reservationOf returns the value of the reservation header for an answer made from some data, or "" for no header.
func reservationOf(data any) string {
	if press.CarriesReserved(data) {
		return "1"
	}
	return ""
}

// quoting is an answer whose body holds an outlet's words, but not its position on mining.
type quoting[T any] struct {
	Reservation string `header:"tdm-reservation" doc:"1 if the outlet reserves text and data mining."`
	Body        T
}
