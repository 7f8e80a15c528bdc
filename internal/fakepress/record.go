package fakepress

import (
	"bufio"
	"net"
	"net/http"
	"slices"
	"strings"
	"time"
)

// Request is what a site was sent, and how it answered. It is recorded on arrival.
type Request struct {
	Method, Host string
	Path         string // with its query
	Header       http.Header
	// End is zero until the handler returns, which can be just after the client has its answer.
	Start, End time.Time
	Status     int   // 0 if the connection was dropped without an answer
	Bytes      int64 // of the body, written so far
}

// Requests returns the requests received so far, oldest first.
func (s *Site) Requests() []Request {
	s.mu.Lock()
	defer s.mu.Unlock()
	return slices.Clone(s.requests)
}

// Paths returns the path and query of each request, oldest first.
func (s *Site) Paths() []string {
	var paths []string
	for _, request := range s.Requests() {
		paths = append(paths, request.Path)
	}
	return paths
}

// Count returns how often a path was requested. A path given without a query matches any query.
func (s *Site) Count(path string) int {
	count := 0
	for _, requested := range s.Paths() {
		if requested == path || strings.HasPrefix(requested, path+"?") {
			count++
		}
	}
	return count
}

// recorder keeps one Request up to date as its handler answers.
type recorder struct {
	http.ResponseWriter
	site     *Site
	index    int
	hijacked bool
}

func (s *Site) record(w http.ResponseWriter, r *http.Request) *recorder {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.requests = append(s.requests, Request{
		Method: r.Method, Host: r.Host, Path: r.URL.RequestURI(), Header: r.Header.Clone(), Start: time.Now(),
	})
	return &recorder{ResponseWriter: w, site: s, index: len(s.requests) - 1}
}

// sent counts bytes, and keeps the first final status.
func (r *recorder) sent(status, bytes int) {
	r.site.mu.Lock()
	defer r.site.mu.Unlock()
	request := &r.site.requests[r.index]
	request.Bytes += int64(bytes)
	if request.Status < http.StatusOK && !r.hijacked {
		request.Status = status
	}
}

func (r *recorder) end() {
	r.site.mu.Lock()
	defer r.site.mu.Unlock()
	r.site.requests[r.index].End = time.Now()
}

func (r *recorder) WriteHeader(status int) {
	r.sent(status, 0)
	r.ResponseWriter.WriteHeader(status)
}

func (r *recorder) Write(p []byte) (int, error) {
	n, err := r.ResponseWriter.Write(p)
	r.sent(http.StatusOK, n)
	return n, err
}

func (r *recorder) Flush() {
	r.sent(http.StatusOK, 0)
	_ = http.NewResponseController(r.ResponseWriter).Flush() // fails only once the client has gone
}

func (r *recorder) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	r.hijacked = true
	return http.NewResponseController(r.ResponseWriter).Hijack()
}

// Unwrap lets an http.ResponseController reach the connection.
func (r *recorder) Unwrap() http.ResponseWriter { return r.ResponseWriter }
