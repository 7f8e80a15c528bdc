package api

import (
	"bytes"
	"context"
	"encoding/csv"
	"encoding/json"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"

	"github.com/kiosque/kiosque/internal/news"
	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/store/newsdb"
	"github.com/kiosque/kiosque/internal/text"
)

func (s *server) seriesRoutes() {
	op := read("get-coverage-series", coveragePath+"/series", "Stories", "Count a search's or a subject's articles by day")
	op.Description = "Days are those of Paris, in since and until too. The series ends with the last article. " +
		"It goes back 92 days at most, or with since, 366."
	op.Responses = map[string]*huma.Response{"200": {Description: "The series.", Content: map[string]*huma.MediaType{
		"application/json": {Schema: s.api.OpenAPI().Components.Schemas.Schema(reflect.TypeFor[news.Series](), true, "")},
		"text/csv":         {Schema: &huma.Schema{Type: huma.TypeString}},
	}}}
	register(s, op, s.getSeries)
}

type seriesQuery struct {
	ArticleFilter
	By     news.SeriesBy `query:"by" enum:"outlet,owner" default:"outlet"`
	Format string        `query:"format" enum:"json,csv" default:"json"`
}

type seriesReply struct {
	ContentType string `header:"Content-Type"`
	Disposition string `header:"Content-Disposition"`
	Body        []byte
}

func (s *server) getSeries(ctx context.Context, in *seriesQuery) (*seriesReply, error) {
	query, err := s.articleQuery(ctx, in.ArticleFilter)
	if err != nil {
		return nil, err
	}
	if day, err := time.ParseInLocation(time.DateOnly, in.Since, press.Paris); err == nil {
		query.Since = day
	}
	if day, err := time.ParseInLocation(time.DateOnly, in.Until, press.Paris); err == nil {
		query.Until = day.AddDate(0, 0, 1)
	}
	days := news.DefaultSeriesDays
	if in.Since != "" {
		days = news.MaxSeriesDays
	}
	series, err := newsdb.Series(ctx, s.Store, query, in.By, days)
	switch {
	case err != nil:
		return nil, err
	case series.Earlier && in.Since != "":
		return nil, press.Invalidf("these articles span more than %d days: bring since and until closer", news.MaxSeriesDays)
	case in.Format == "csv":
		body, err := seriesCSV(series)
		return &seriesReply{"text/csv; charset=utf-8", `attachment; filename="coverage.csv"`, body}, err
	default:
		body, err := json.Marshal(series)
		return &seriesReply{ContentType: "application/json", Body: body}, err
	}
}

// seriesCSV writes a row for each line and day.
func seriesCSV(series news.Series) ([]byte, error) {
	rows := [][]string{{"day", string(series.By), "media", "articles", "total", "share", "incomplete"}}
	for _, line := range series.Lines {
		name, media := text.ToCell(string(line.Name)), text.ToCell(strings.Join(line.Media, " "))
		for _, point := range line.Points {
			share := ""
			if point.Share != nil {
				share = strconv.FormatFloat(*point.Share, 'f', 4, 64)
			}
			rows = append(rows, []string{
				point.Day, name, media, strconv.Itoa(point.Articles), strconv.Itoa(point.Total), share, strconv.FormatBool(point.Incomplete),
			})
		}
	}
	var body bytes.Buffer
	err := csv.NewWriter(&body).WriteAll(rows)
	return body.Bytes(), err
}
