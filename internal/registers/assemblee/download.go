package assemblee

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"strings"

	"github.com/kiosque/kiosque/internal/registers"
)

// maxResumptions bounds the requests for one archive.
const maxResumptions = 30

var errCut = errors.New("the download was cut off")

// download fetches a file from a server that often cuts its answers short.
type download struct {
	client  registers.Client
	address string
	file    *os.File

	header   http.Header // of the answer that began the file
	size     int64       // as that answer declared it, or -1
	received int64
}

// run asks for the rest of the file for as long as each cut answer takes it further.
func (d *download) run(ctx context.Context, etag string) error {
	for resumptions := 0; ; resumptions++ {
		before := d.received
		err := d.request(ctx, etag)
		if !errors.Is(err, errCut) || d.received <= before || resumptions == maxResumptions {
			return err
		}
	}
}

func (d *download) request(ctx context.Context, etag string) error {
	req, err := http.NewRequestWithContext(ctx, http.MethodGet, d.address, nil)
	if err != nil {
		return err
	}
	// A range counts the bytes as they were sent, so they must not be unpacked on the way.
	req.Header.Set("Accept-Encoding", "identity")
	if d.received > 0 {
		req.Header.Set("Range", fmt.Sprintf("bytes=%d-", d.received))
		if version := d.version(); version != "" {
			req.Header.Set("If-Range", version)
		}
	} else if etag != "" {
		req.Header.Set("If-None-Match", etag)
	}
	resp, err := d.client.Do(req)
	if err != nil {
		return err
	}
	defer resp.Body.Close()
	switch {
	case resp.StatusCode == http.StatusNotModified && req.Header.Get("If-None-Match") != "":
		return ErrUnchanged
	case resp.StatusCode == http.StatusOK: // also if the file has changed, or the server serves no ranges
		d.header, d.size, d.received = resp.Header, resp.ContentLength, 0
	case resp.StatusCode != http.StatusPartialContent || d.received == 0:
		return &registers.StatusError{Code: resp.StatusCode}
	case !d.continuedBy(resp.Header):
		return fmt.Errorf("%w, and the server then sent another part than the rest", errCut)
	}
	return d.receive(resp.Body)
}

// version returns what If-Range may hold, which a weak ETag is not (RFC 9110, section 13.1.5).
func (d *download) version() string {
	if etag := d.header.Get("ETag"); etag != "" && !strings.HasPrefix(etag, "W/") {
		return etag
	}
	return d.header.Get("Last-Modified")
}

// continuedBy reports whether a partial answer starts where the file stops, and is of the same file.
func (d *download) continuedBy(header http.Header) bool {
	var first, last, size int64
	_, err := fmt.Sscanf(header.Get("Content-Range"), "bytes %d-%d/%d", &first, &last, &size)
	etag := header.Get("ETag")
	return err == nil && first == d.received && (d.size < 0 || size == d.size) && (etag == "" || etag == d.header.Get("ETag"))
}

func (d *download) receive(body io.Reader) error {
	n, err := io.Copy(io.NewOffsetWriter(d.file, d.received), io.LimitReader(body, maxArchiveBytes+1-d.received))
	d.received += n
	_, unwritten := errors.AsType[*fs.PathError](err)
	switch {
	case unwritten: // not the server's fault, so it is not asked again
		return fmt.Errorf("keep the archive in the temporary folder: %w", err)
	case d.received > maxArchiveBytes:
		return fmt.Errorf("the archive is larger than the limit of %d MiB", maxArchiveBytes>>20)
	case err != nil:
		return fmt.Errorf("%w: %w", errCut, err)
	case d.received < d.size:
		return errCut
	}
	return nil
}
