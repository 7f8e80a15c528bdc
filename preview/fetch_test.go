package preview_test

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/kiosque/kiosque/preview"
)

// fetchStalled fetches from a server that sends start and then nothing until the client hangs up.
func fetchStalled(t *testing.T, status int, contentType, start string) (preview.Head, error) {
	t.Helper()
	requests, hungUp := make(chan *http.Request, 8), make(chan struct{}, 8)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests <- r
		w.Header().Set("Content-Type", contentType)
		w.WriteHeader(status)
		fmt.Fprint(w, start)
		if err := http.NewResponseController(w).Flush(); err != nil {
			t.Error(err)
		}
		<-r.Context().Done()
		hungUp <- struct{}{}
	}))
	defer server.Close()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()

	head, err := preview.Fetch(ctx, server.Client(), server.URL)
	<-hungUp
	if ctx.Err() != nil {
		t.Error("Fetch waited for the body, or left it open")
	}
	if r := <-requests; r.Method != http.MethodGet || !strings.Contains(r.Header.Get("Accept"), "text/html") || len(requests) > 0 {
		t.Errorf("want a single GET that accepts HTML, got %s %v and %d more", r.Method, r.Header, len(requests))
	}
	if head.Header.Get("Content-Type") != contentType {
		t.Errorf("the response's header is missing: %v", head.Header)
	}
	return head, err
}

func TestR3TransferIsCutAtTheHeadsEnd(t *testing.T) {
	for _, contentType := range []string{"text/html", "text/html; charset=iso-8859-15"} {
		head, err := fetchStalled(t, http.StatusOK, contentType, "<head>"+description+"</head>")
		if err != nil || !head.Complete || head.Description != "Le port rouvre." {
			t.Errorf("%s: got %+v, %v", contentType, head, err)
		}
	}
}

func TestFetchLeavesOtherMediaUnread(t *testing.T) {
	head, err := fetchStalled(t, http.StatusOK, "application/pdf", "%PDF-1.7")
	if !errors.Is(err, preview.ErrNotHTML) || head.BytesRead != 0 {
		t.Errorf("got %+v, %v; want ErrNotHTML", head, err)
	}
}

func TestFetchTakesNothingFromAnErrorPage(t *testing.T) {
	head, err := fetchStalled(t, http.StatusForbidden, "text/html", description+"</head>")
	if status, ok := errors.AsType[*preview.StatusError](err); !ok || status.Code != http.StatusForbidden || head.Description != "" {
		t.Errorf("got %+v, %v; want status 403", head, err)
	}
}

func TestFetchResolvesAgainstTheFinalAddress(t *testing.T) {
	mux := http.NewServeMux()
	mux.Handle("/old", http.RedirectHandler("/mer/port", http.StatusFound))
	mux.HandleFunc("/mer/port", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `<head><meta property=og:image content=a.jpg></head>`)
	})
	server := httptest.NewServer(mux)
	defer server.Close()

	head, err := preview.Fetch(t.Context(), server.Client(), server.URL+"/old")
	if err != nil || head.URL != server.URL+"/mer/port" || head.Image != server.URL+"/mer/a.jpg" {
		t.Errorf("got %+v, %v", head, err)
	}

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := preview.Fetch(ctx, server.Client(), server.URL); !errors.Is(err, context.Canceled) {
		t.Errorf("the client's error was lost: %v", err)
	}
}
