// Command kiosque polls the feeds of press outlets, keeps a sourced fact sheet on each, and serves both.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/kiosque/kiosque/internal/press"
	"github.com/kiosque/kiosque/internal/registers"
)

const (
	exitFailure = 1
	exitMisuse  = 2
)

// version is set when a release is built.
var version string

type cli struct {
	sources registers.Setup // as checked by Validate

	Settings settings         `embed:"" group:"Settings"`
	Sources  sourceSettings   `embed:"" group:"Official sources"`
	JSON     bool             `help:"Print the result as JSON."`
	Version  kong.VersionFlag `help:"Print the version."`

	Serve  serveCommand  `cmd:"" group:"Run" help:"Serve the API, the pages and the desk, and run a worker."`
	Worker workerCommand `cmd:"" group:"Run" help:"Run a worker alone."`
	Run    runCommand    `cmd:"" group:"Run" help:"Do all the work that is due, then exit."`
	Sync   syncCommand   `cmd:"" group:"Run" help:"Read official sources now."`
	Demo   demoCommand   `cmd:"" group:"Run" help:"Serve invented outlets, with no settings and no network."`

	Add      addCommand      `cmd:"" group:"Outlets" help:"Add a site or a feed."`
	Import   importCommand   `cmd:"" group:"Outlets" help:"Add the outlets of an Excel, CSV or OPML file."`
	Catalog  catalogCommand  `cmd:"" group:"Outlets" help:"List or add the online press that the CPPAP recognises."`
	Export   exportCommand   `cmd:"" group:"Outlets" help:"Write the outlets as OPML, CSV or an Excel workbook."`
	Refresh  refreshCommand  `cmd:"" group:"Outlets" help:"Read outlets now, and wait for the outcome."`
	List     listCommand     `cmd:"" group:"Outlets" help:"List the outlets."`
	Show     showCommand     `cmd:"" group:"Outlets" help:"Show an outlet's card."`
	Owners   ownersCommand   `cmd:"" group:"Outlets" help:"List the outlets' owners, or show what one holds."`
	Articles articlesCommand `cmd:"" group:"Outlets" help:"List an outlet's articles."`
	Pause    pauseCommand    `cmd:"" group:"Outlets" help:"Stop reading an outlet."`
	Resume   resumeCommand   `cmd:"" group:"Outlets" help:"Read a paused outlet again."`
	Remove   removeCommand   `cmd:"" group:"Outlets" help:"Delete an outlet and its articles."`
	Edit     editCommand     `cmd:"" group:"Outlets" help:"Change an outlet's name, aliases or pages, or turn on its sitemap or offers."`
	Feed     feedCommand     `cmd:"" group:"Outlets" help:"Confirm a feed's new address, or record an agreement to poll it more often."`
	Offers   offersCommand   `cmd:"" group:"Outlets" help:"Show the subscription offers read for an outlet, cleared or not."`

	Editor editorCommand `cmd:"" group:"Editors" help:"Manage who can sign in to the desk."`
	Token  tokenCommand  `cmd:"" group:"Editors" help:"Manage editors' API tokens."`

	Exclude   excludeCommand   `cmd:"" group:"Publishers" help:"Stop every request to a domain or an address."`
	Unexclude unexcludeCommand `cmd:"" group:"Publishers" help:"Undo an exclusion."`
	Limit     limitCommand     `cmd:"" group:"Publishers" help:"Slow the bot on a site, or keep it off some hours or paths."`
	Request   requestCommand   `cmd:"" group:"Publishers" help:"Record, list and answer publishers' requests."`
	Agreement agreementCommand `cmd:"" group:"Publishers" help:"Record the written agreements that make private data public."`
	Lift      liftCommand      `cmd:"" group:"Publishers" help:"End a site's refusal or pause before its term."`
	Log       logCommand       `cmd:"" group:"Publishers" help:"Report the requests sent to a domain, and those withheld."`
	Explain   explainCommand   `cmd:"" group:"Publishers" help:"Say whether the bot would read an address, and by which rule."`

	Keygen  keygenCommand  `cmd:"" group:"Tools" help:"Write a key for signing requests."`
	Backup  backupCommand  `cmd:"" group:"Tools" help:"Save the database to a file."`
	Restore restoreCommand `cmd:"" group:"Tools" help:"Fill an empty database from a backup."`
	Inspect inspectCommand `cmd:"" group:"Tools" help:"Show what a reader makes of a local file."`
}

// Garbage is collected seldom while the heap is small, and often as it nears the limit. By default
// the heap grows to twice what is in use, which takes a busy worker past 150 MB.
const (
	softMemoryLimit = 112 << 20
	gcPercent       = 400
)

func main() {
	if os.Getenv("GOMEMLIMIT") == "" && os.Getenv("GOGC") == "" {
		debug.SetMemoryLimit(softMemoryLimit)
		debug.SetGCPercent(gcPercent)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	// After the first signal, which lets requests finish, a second one kills.
	context.AfterFunc(ctx, stop)
	os.Exit(execute(ctx, os.Args[1:], os.Stdout, os.Stderr))
}

// execute runs a command line and returns its exit status.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	commands := cli{Sources: newSourceSettings()}
	answered := false // by --help or --version
	parser := kong.Must(&commands,
		kong.Name("kiosque"), kong.Description("The back end of a French press aggregator."),
		kong.Writers(stdout, stderr), kong.Exit(func(int) { answered = true }),
		kong.ConfigureHelp(kong.HelpOptions{Compact: true, FlagsLast: true}),
		kong.BindTo(ctx, (*context.Context)(nil)), defaults(), sourceVars(), durationsWithDays())
	parsed, err := parser.Parse(args)
	if answered {
		return 0
	}
	if err != nil {
		fmt.Fprintf(stderr, "kiosque: %v\nRun \"kiosque --help\" for usage.\n", err)
		return exitMisuse
	}
	a := &app{
		settings: commands.Settings, given: givenFlags(parsed), sources: commands.sources,
		out: output{stdout: stdout, stderr: stderr, json: commands.JSON}, downloadProxy: commands.Settings.Proxy,
	}
	if err := errors.Join(parsed.Run(a), a.close()); err != nil {
		if ctx.Err() != nil {
			err = errors.New("interrupted; what was read is stored, and the rest stays due")
		}
		fmt.Fprintf(stderr, "kiosque: %v\n", err)
		if errors.Is(err, press.ErrInvalid) {
			return exitMisuse
		}
		return exitFailure
	}
	return 0
}

func buildVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}
