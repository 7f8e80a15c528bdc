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
        path: ^internal/gate/|_test\.go$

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
          msg: every request goes through internal/gate
        - pattern: ^(net|tls)\.(Dial\w*)$
          pkg: ^(net|crypto/tls)$
          msg: every connection goes through internal/gate
        - pattern: ^httputil\.(NewSingleHostReverseProxy|ReverseProxy)$
          pkg: ^net/http/httputil$
          msg: every request goes through internal/gate
        - pattern: ^gofeed\.Parser\.ParseURL
          msg: every request goes through internal/gate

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
            - github.com/kiosque/kiosque/internal/policy/pathpattern$
            - github.com/kiosque/kiosque/internal/text$
        db:
          list-mode: lax
          files: ["${base-path}/db/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/text$
        text:
          list-mode: lax
          files: ["${base-path}/internal/text/**", "!$test"]
          deny: *ours
        press:
          list-mode: lax
          files: ["${base-path}/internal/press/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/text$
        policy:
          list-mode: lax
          files: ["${base-path}/internal/policy/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/policy/pathpattern$
            - github.com/kiosque/kiosque/tdmrep$
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        gate:
          list-mode: lax
          files: ["${base-path}/internal/gate/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/policy/pathpattern$
            - github.com/kiosque/kiosque/internal/policy$
            - github.com/kiosque/kiosque/tdmrep$
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        store:
          list-mode: lax
          files: ["${base-path}/internal/store/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/dedupe$
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        listing:
          list-mode: lax
          files: ["${base-path}/internal/listing/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/feeds$
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        editor:
          list-mode: lax
          files: ["${base-path}/internal/editor/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/feeds$
            - github.com/kiosque/kiosque/internal/listing$
            - github.com/kiosque/kiosque/internal/profile$
            - github.com/kiosque/kiosque/internal/password$
            - github.com/kiosque/kiosque/internal/policy$
            - github.com/kiosque/kiosque/internal/store$
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        worker:
          list-mode: lax
          files: ["${base-path}/internal/worker/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/feeds$
            - github.com/kiosque/kiosque/institutional$
            - github.com/kiosque/kiosque/preview$
            - github.com/kiosque/kiosque/tdmrep$
            - github.com/kiosque/kiosque/internal/gate$
            - github.com/kiosque/kiosque/internal/offers$
            - github.com/kiosque/kiosque/internal/dedupe$
            - github.com/kiosque/kiosque/internal/walls$
            - github.com/kiosque/kiosque/internal/sitemap$
            - github.com/kiosque/kiosque/internal/official
            - github.com/kiosque/kiosque/internal/policy$
            - github.com/kiosque/kiosque/internal/store$
            - github.com/kiosque/kiosque/internal/profile$
            - github.com/kiosque/kiosque/internal/stories$
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        official:
          list-mode: lax
          files: ["${base-path}/internal/official/**", "!$test", "!**/officialtest/*"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/feeds$
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
            - github.com/kiosque/kiosque/internal/official
        stories:
          list-mode: lax
          files: ["${base-path}/internal/stories/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        api:
          list-mode: lax
          files: ["${base-path}/internal/api/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/editor$
            - github.com/kiosque/kiosque/internal/policy$
            - github.com/kiosque/kiosque/internal/store$
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
            - github.com/kiosque/kiosque/internal/api/
        web:
          list-mode: lax
          files: ["${base-path}/internal/web/**", "!${base-path}/internal/web/desk/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/editor$
            - github.com/kiosque/kiosque/internal/policy$
            - github.com/kiosque/kiosque/internal/store$
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
            - github.com/kiosque/kiosque/internal/web/
        desk:
          list-mode: lax
          files: ["${base-path}/internal/web/desk/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/editor$
            - github.com/kiosque/kiosque/internal/gate$
            - github.com/kiosque/kiosque/internal/listing$
            - github.com/kiosque/kiosque/internal/password$
            - github.com/kiosque/kiosque/internal/store$
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
            - github.com/kiosque/kiosque/internal/web/page$
        fakepress:
          list-mode: lax
          files: ["${base-path}/internal/fakepress/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
            - github.com/kiosque/kiosque/internal/fakepress/
        dbtest:
          list-mode: lax
          files: ["${base-path}/internal/dbtest/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/db$
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
        metrics:
          list-mode: lax
          files: ["${base-path}/internal/metrics/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/gate$
            - github.com/kiosque/kiosque/internal/press$
        profile:
          list-mode: lax
          files: ["${base-path}/internal/profile/**", "!$test"]
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/attribution$
            - github.com/kiosque/kiosque/internal/official/
            - github.com/kiosque/kiosque/internal/store$
            - github.com/kiosque/kiosque/internal/press$
        # A new package needs a rule of its own to import more than this.
        others:
          list-mode: lax
          files:
            - $all
            - "!$test"
            - "!${base-path}/cmd/**"
            - "!${base-path}/bench/**"
            - "!${base-path}/internal/rig/**"
            - "!${base-path}/internal/profile/**"
            - "!${base-path}/internal/metrics/**"
            - "!${base-path}/feeds/**"
            - "!${base-path}/preview/**"
            - "!${base-path}/institutional/**"
            - "!${base-path}/tdmrep/**"
            - "!${base-path}/db/**"
            - "!${base-path}/internal/text/**"
            - "!${base-path}/internal/press/**"
            - "!${base-path}/internal/policy/**"
            - "!${base-path}/internal/gate/**"
            - "!${base-path}/internal/store/**"
            - "!${base-path}/internal/listing/**"
            - "!${base-path}/internal/editor/**"
            - "!${base-path}/internal/worker/**"
            - "!${base-path}/internal/official/**"
            - "!${base-path}/internal/stories/**"
            - "!${base-path}/internal/api/**"
            - "!${base-path}/internal/web/**"
            - "!${base-path}/internal/fakepress/**"
            - "!${base-path}/internal/dbtest/**"
          deny: *ours
          allow:
            - github.com/kiosque/kiosque/internal/press$
            - github.com/kiosque/kiosque/internal/text$
