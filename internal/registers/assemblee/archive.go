// Package assemblee reads the open data of the Assemblée nationale: deputies, votes and bills.
package assemblee

import (
	"archive/zip"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"os"
	"path"
	"strings"

	"github.com/kiosque/kiosque/internal/registers"
	"github.com/kiosque/kiosque/internal/text"
)

// DefaultURL is the folder of the 17th legislature, and the others are the archives within it.
const (
	DefaultURL   = "https://data.assemblee-nationale.fr/static/openData/repository/17/"
	DeputiesPath = "amo/deputes_actifs_mandats_actifs_organes/AMO10_deputes_actifs_mandats_actifs_organes.json.zip"
	VotesPath    = "loi/scrutins/Scrutins.json.zip"
	LawsPath     = "loi/dossiers_legislatifs/Dossiers_Legislatifs.json.zip"
)

const (
	maxArchiveBytes  = 256 << 20
	maxEntryBytes    = 8 << 20
	maxUnpackedBytes = 4 << 30
)

// ErrUnchanged says that an archive is the one whose ETag was given.
var ErrUnchanged = errors.New("the archive has not changed")

// Archive is a downloaded zip file. It lies on disk, and its entries are read one at a time.
type Archive struct {
	// ETag is to be kept only once the archive has been loaded, or a bad copy would get 304 for ever.
	ETag string
	file *os.File
	zip  *zip.Reader
}

// Download fetches an archive, unless it still has the ETag given.
func Download(ctx context.Context, client registers.Client, address, etag string) (*Archive, error) {
	file, err := os.CreateTemp("", "kiosque-archive-")
	if err != nil {
		return nil, err
	}
	archive, fetched := &Archive{file: file}, download{client: client, address: address, file: file}
	// With no name, the file goes with the process, however that ends.
	if err = os.Remove(file.Name()); err == nil {
		err = fetched.run(ctx, etag)
	}
	if err == nil {
		err = archive.open(fetched.received)
	}
	if err != nil {
		return nil, errors.Join(err, archive.Close())
	}
	archive.ETag = text.Truncate(text.Clean(fetched.header.Get("ETag")), 500)
	return archive, nil
}

func (a *Archive) open(size int64) (err error) {
	if a.zip, err = zip.NewReader(a.file, size); err != nil {
		return fmt.Errorf("%w: %w", registers.ErrFormat, err)
	}
	var unpacked uint64
	for _, entry := range a.zip.File {
		// The zip reader fails an entry that is larger than it declares.
		unpacked += entry.UncompressedSize64
		if entry.UncompressedSize64 > maxEntryBytes || unpacked > maxUnpackedBytes {
			return fmt.Errorf("the archive unpacks past the limit of %d MiB a file or %d GiB in all", maxEntryBytes>>20, maxUnpackedBytes>>30)
		}
	}
	return nil
}

// Close frees the archive's disk space.
func (a *Archive) Close() error { return a.file.Close() }

// errSkip leaves a sound entry out.
var errSkip = errors.New("skip")

// records converts the entries whose names start with prefix. A bad entry ends the sequence
// with an error, and so does finding no record at all.
func records[Wire, Record any](a *Archive, prefix string, convert func(Wire) (Record, error)) iter.Seq2[Record, error] {
	return func(yield func(Record, error) bool) {
		var none Record
		found := false
		for _, entry := range a.zip.File {
			if name := path.Base(entry.Name); !strings.HasPrefix(name, prefix) || !strings.HasSuffix(name, ".json") {
				continue
			}
			record, err := readEntry(entry, convert)
			if errors.Is(err, errSkip) {
				continue
			}
			if err != nil {
				yield(none, fmt.Errorf("%w: %.100s: %w", registers.ErrFormat, entry.Name, err))
				return
			}
			found = true
			if !yield(record, nil) {
				return
			}
		}
		if !found {
			yield(none, fmt.Errorf("%w: the archive has no usable %s file", registers.ErrFormat, prefix))
		}
	}
}

func readEntry[Wire, Record any](entry *zip.File, convert func(Wire) (Record, error)) (record Record, err error) {
	file, err := entry.Open()
	if err != nil {
		return record, err
	}
	defer file.Close()
	// Read to its end, where the checksum is verified.
	content, err := io.ReadAll(file)
	if err != nil {
		return record, err
	}
	var wire Wire
	if err := json.Unmarshal(content, &wire); err != nil {
		return record, err
	}
	return convert(wire)
}
