package api

import (
	"context"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/store/newsdb"
)

// FrontPage is today's stories, in order.
type FrontPage struct {
	Items []news.FrontStory `json:"items" nullable:"false"`
}

func (s *server) frontRoutes() {
	get := read("get-front", "/v1/front", "Stories", "Get the front page")
	get.Description = "Pinned stories, then those that the most newsrooms and owners covered in the last 24 hours. " +
		"Headlines are shared out among the outlets, so a story's lead here may differ from its lead elsewhere."
	route(s, get, func(ctx context.Context, _ *struct{}) (FrontPage, error) {
		stories, err := newsdb.Front(ctx, s.Store)
		return FrontPage{stories}, err
	})
}
