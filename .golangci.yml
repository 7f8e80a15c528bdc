version: "2"

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

linters:
  default: standard
  enable:
    - bodyclose
    - depguard
    - errorlint
    - exhaustive
    - forbidigo
    - gocritic
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usestdlibvars
    # Not misspell: it corrects French words.

  exclusions:
    rules:
      # The gate is the HTTP client, and tests talk to their own servers.
      - linters: [forbidigo]
        path: _test\.go$
      - linters: [forbidigo]
        path: ^internal/crawl/gate/
        text: goes through internal/crawl/gate
      - linters: [forbidigo]
        path: ^internal/store/
        text: all SQL is in internal/store

  settings:
    errcheck:
      exclude-functions:
        # Closing a response body or a result set loses nothing.
        - (io.ReadCloser).Close
        - (*database/sql.Rows).Close
        # A command has nowhere else to say that it could not print.
        - fmt.Fprint
        - fmt.Fprintf
        - fmt.Fprintln

    exhaustive:
      default-signifies-exhaustive: true
      ignore-types: html/atom\.Atom$

    nolintlint:
      require-explanation: true
      require-specific: true

    revive:
      rules:
        - name: context-as-argument
          arguments: [{allowTypesBefore: "*testing.T,*testing.B,testing.TB"}]
        - name: context-keys-type
        - name: dot-imports
        - name: error-naming
        - name: error-return
        - name: errorf
        - name: increment-decrement
        - name: indent-error-flow
        - name: range
        - name: receiver-naming
        - name: superfluous-else
        - name: time-naming
        - name: unreachable-code
        - name: var-declaration

    forbidigo:
      analyze-types: true
      forbid:
        # The types are banned, not only their literals: new(http.Client) is a client too.
        - pattern: ^http\.(Get|Head|Post|PostForm|DefaultClient|DefaultTransport|Client|Transport)$
          pkg: ^net/http$
          msg: every request goes through internal/crawl/gate
        - pattern: ^(net|tls)\.(Dial\w*)$
          pkg: ^(net|crypto/tls)$
          msg: every connection goes through internal/crawl/gate
        - pattern: ^httputil\.(NewSingleHostReverseProxy|ReverseProxy)$
          pkg: ^net/http/httputil$
          msg: every request goes through internal/crawl/gate
        - pattern: ^pg\.(All|One|Exec|Count|(Reader|Writer|DB|Tx)\.New(Select|Insert|Update|Delete))$
          msg: all SQL is in internal/store
        - pattern: ^gofeed\.Parser\.ParseURL
          msg: every request goes through internal/crawl/gate

    # Which of our packages each one may import, tests aside. In lax mode, an import is refused if
    # it is denied and no longer prefix allows it. cmd, bench and the test rig may import anything.
    depguard:
      rules:
        feeds:
          list-mode: lax
          files: ["${base-path}/feeds/**", "!$test"]
          deny: &ours
            - pkg: github.com/kiosque/kiosque/
              desc: data flows one way; the allowed imports are in .golangci.yml
          allow:
            - github.com/kiosque/kiosque/internal/text$
        preview:
          list-mode: lax
          files: ["${base-path}/preview/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/tdmrep$
            - github.com/kiosque/kiosque/internal/text$
        institutional:
          list-mode: lax
          files: ["${base-path}/institutional/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/institutional/internal/
            - github.com/kiosque/kiosque/tdmrep$
            - github.com/kiosque/kiosque/internal/text$
        tdmrep:
          list-mode: lax
          files: ["${base-path}/tdmrep/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/crawl/policy/pathpattern$
            - github.com/kiosque/kiosque/internal/text$
        db:
          list-mode: lax
          files: ["${base-path}/db/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/news/search$
            - github.com/kiosque/kiosque/internal/news/section$
            - github.com/kiosque/kiosque/internal/text$
        text:
          list-mode: lax
          files: ["${base-path}/internal/text/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/text$
        press:
          list-mode: lax
          files: ["${base-path}/internal/press/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/text$
        crawl:
          list-mode: lax
          files: ["${base-path}/internal/crawl/**", "!${base-path}/internal/crawl/gate/**", "!${base-path}/internal/crawl/pass/**", "!${base-path}/internal/crawl/survey/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/crawl$
            - github.com/kiosque/kiosque/internal/crawl/policy/pathpattern$
            - github.com/kiosque/kiosque/tdmrep$
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        gate:
          list-mode: lax
          files: ["${base-path}/internal/crawl/gate/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/crawl$
            - github.com/kiosque/kiosque/internal/crawl/policy
            - github.com/kiosque/kiosque/tdmrep$
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        pass:
          list-mode: lax
          files: ["${base-path}/internal/crawl/pass/**", "${base-path}/internal/crawl/survey/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/feeds$
            - github.com/kiosque/kiosque/institutional$
            - github.com/kiosque/kiosque/preview$
            - github.com/kiosque/kiosque/tdmrep$
            - github.com/kiosque/kiosque/internal/crawl
            - github.com/kiosque/kiosque/internal/store
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        registers:
          list-mode: lax
          files: ["${base-path}/internal/registers/**", "!${base-path}/internal/registers/profile/**", "!${base-path}/internal/registers/reading/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/feeds$
            - github.com/kiosque/kiosque/internal/registers
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        registers-stored:
          list-mode: lax
          files: ["${base-path}/internal/registers/profile/**", "${base-path}/internal/registers/reading/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/crawl$
            - github.com/kiosque/kiosque/internal/crawl/gate$
            - github.com/kiosque/kiosque/internal/registers
            - github.com/kiosque/kiosque/internal/store
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
            - github.com/kiosque/kiosque/internal/text/near$
        news:
          list-mode: lax
          files: ["${base-path}/internal/news/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/news
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        store:
          list-mode: lax
          files: ["${base-path}/internal/store/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/crawl$
            - github.com/kiosque/kiosque/internal/crawl/dedupe$
            - github.com/kiosque/kiosque/internal/crawl/overflow$
            - github.com/kiosque/kiosque/internal/news
            - github.com/kiosque/kiosque/internal/registers$
            - github.com/kiosque/kiosque/internal/registers/catalogue$
            - github.com/kiosque/kiosque/internal/registers/assemblee$
            - github.com/kiosque/kiosque/internal/store
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
            - github.com/kiosque/kiosque/internal/text/near$
        worker:
          list-mode: lax
          files: ["${base-path}/internal/worker/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/crawl$
            - github.com/kiosque/kiosque/internal/crawl/gate$
            - github.com/kiosque/kiosque/internal/crawl/pass$
            - github.com/kiosque/kiosque/internal/news
            - github.com/kiosque/kiosque/internal/registers
            - github.com/kiosque/kiosque/internal/store
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        editor:
          list-mode: lax
          files: ["${base-path}/internal/editor/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/feeds$
            - github.com/kiosque/kiosque/internal/crawl$
            - github.com/kiosque/kiosque/internal/editor/
            - github.com/kiosque/kiosque/internal/news
            - github.com/kiosque/kiosque/internal/registers$
            - github.com/kiosque/kiosque/internal/registers/catalogue$
            - github.com/kiosque/kiosque/internal/registers/profile$
            - github.com/kiosque/kiosque/internal/registers/ownership$
            - github.com/kiosque/kiosque/internal/store
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        report:
          list-mode: lax
          files: ["${base-path}/internal/report/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/store
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        api:
          list-mode: lax
          files: ["${base-path}/internal/api/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/editor$
            - github.com/kiosque/kiosque/internal/news
            - github.com/kiosque/kiosque/internal/registers$
            - github.com/kiosque/kiosque/internal/registers/catalogue$
            - github.com/kiosque/kiosque/internal/registers/assemblee$
            - github.com/kiosque/kiosque/internal/registers/ownership$
            - github.com/kiosque/kiosque/internal/report$
            - github.com/kiosque/kiosque/internal/store
            - github.com/kiosque/kiosque/internal/traffic$
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        web:
          list-mode: lax
          files: ["${base-path}/internal/web/**", "!${base-path}/internal/web/desk/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/news
            - github.com/kiosque/kiosque/internal/registers$
            - github.com/kiosque/kiosque/internal/registers/catalogue$
            - github.com/kiosque/kiosque/internal/store
            - github.com/kiosque/kiosque/internal/web/page$
            - github.com/kiosque/kiosque/internal/traffic$
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        desk:
          list-mode: lax
          files: ["${base-path}/internal/web/desk/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/crawl/gate$
            - github.com/kiosque/kiosque/internal/crawl/survey$
            - github.com/kiosque/kiosque/internal/editor
            - github.com/kiosque/kiosque/internal/news
            - github.com/kiosque/kiosque/internal/registers$
            - github.com/kiosque/kiosque/internal/registers/catalogue$
            - github.com/kiosque/kiosque/internal/registers/ownership$
            - github.com/kiosque/kiosque/internal/report$
            - github.com/kiosque/kiosque/internal/store
            - github.com/kiosque/kiosque/internal/web/page$
            - github.com/kiosque/kiosque/internal/traffic$
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        traffic:
          list-mode: lax
          files: ["${base-path}/internal/traffic/**", "!$test"]
          deny: *ours
        fakepress:
          list-mode: lax
          files: ["${base-path}/internal/fakepress/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
