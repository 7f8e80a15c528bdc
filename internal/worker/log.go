package worker

import (
	"context"
	"errors"
	"log/slog"

	"github.com/riverqueue/river"
	"github.com/riverqueue/river/rivertype"
)

// errorLogger is River's error handler. It logs each job that fails, unless a shutdown stopped it.
type errorLogger struct{ logger *slog.Logger }

func (l errorLogger) HandleError(_ context.Context, job *rivertype.JobRow, err error) *river.ErrorHandlerResult {
	if !errors.Is(err, context.Canceled) {
		l.logger.Error("a job ended early", "kind", job.Kind, "error", err)
	}
	return nil
}

// HandlePanic logs a panic with its stack.
func (l errorLogger) HandlePanic(_ context.Context, job *rivertype.JobRow, value any, trace string) *river.ErrorHandlerResult {
	l.logger.Error("a job panicked", "kind", job.Kind, "panic", value, "stack", trace)
	return nil
}

// warningsOnly keeps River's routine messages out of the log.
type warningsOnly struct{ slog.Handler }

func (h warningsOnly) Enabled(ctx context.Context, level slog.Level) bool {
	return level >= slog.LevelWarn && h.Handler.Enabled(ctx, level)
}
