package institutional

import (
	"bytes"
	"fmt"
	"io"

	"github.com/ledongthuc/pdf"
)

func pdfText(body []byte) (plain string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("malformed PDF: %v", cause)
		}
	}()
	file, err := pdf.NewReader(bytes.NewReader(body), int64(len(body)))
	if err != nil {
		return "", err
	}
	r, err := file.GetPlainText()
	if err != nil {
		return "", err
	}
	all, err := io.ReadAll(r)
	return string(all), err
}
