package api

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/kiosque/kiosque/internal/editor"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/accountdb"
)

type editorKey struct{}

// authenticate checks the token of an operation that takes one, before its body is read.
func (s *server) authenticate(ctx huma.Context, next func(huma.Context)) {
	if len(ctx.Operation().Security) == 0 {
		next(ctx)
		return
	}
	ctx.SetHeader("Cache-Control", "no-store")
	scheme, token, _ := strings.Cut(ctx.Header("Authorization"), " ")
	name, err := "", press.ErrNotFound
	if strings.EqualFold(scheme, "Bearer") {
		name, err = accountdb.TokenHolder(ctx.Context(), s.Store, strings.TrimSpace(token))
	}
	// Writing a problem fails only if the client has gone, so that error is dropped.
	switch {
	case errors.Is(err, press.ErrNotFound):
		ctx.SetHeader("WWW-Authenticate", "Bearer")
		_ = huma.WriteErr(s.api, ctx, http.StatusUnauthorized, "this needs an editor's valid token, as Authorization: Bearer TOKEN")
	case err != nil:
		_ = huma.WriteErr(s.api, ctx, http.StatusInternalServerError, s.problem(ctx.Context(), *ctx.Operation(), err).Error())
	default:
		next(huma.WithValue(ctx, editorKey{}, s.Editors.As(name)))
	}
}

// editorOf returns the editor whose token came with a request.
func editorOf(ctx context.Context) editor.Editor { return ctx.Value(editorKey{}).(editor.Editor) }
