package gate

import (
	"bytes"
	"io"
	"os"
)

// spool holds a document in a temporary file. What the folder cannot take, being full or read-only,
// stays in memory: the site has answered, and must neither be blamed nor asked again for a fault of ours.
type spool struct {
	file     *os.File
	onDisk   int64
	inMemory bytes.Buffer
	fault    error // why the file takes no more
}

func newSpool() *spool {
	s := new(spool)
	if s.file, s.fault = os.CreateTemp("", "kiosque-document-"); s.fault == nil {
		// With no name, the file goes with the process, however that ends.
		s.fault = os.Remove(s.file.Name())
	}
	return s
}

// Write never fails.
func (s *spool) Write(p []byte) (int, error) {
	var written int
	if s.fault == nil {
		written, s.fault = s.file.Write(p)
		s.onDisk += int64(written)
	}
	s.inMemory.Write(p[written:])
	return len(p), nil
}

// content returns what was written. Closing it frees the file.
func (s *spool) content() io.ReadCloser {
	if s.file == nil {
		return io.NopCloser(&s.inMemory)
	}
	return struct {
		io.Reader
		io.Closer
	}{io.MultiReader(io.NewSectionReader(s.file, 0, s.onDisk), &s.inMemory), s.file}
}
