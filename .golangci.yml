version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, misspell, nilerr, unconvert]
  exclusions:
    presets: [std-error-handling]
  settings:
    # The order of imports in docs/architecture.md. Each rule holds one folder and
    # all those above it, and lets only these import that folder.
    depguard:
      rules:
        handlers:
          files: ["!$test", "!${config-path}/{cmd,internal/dev,handlers}/**"]
          deny:
            - pkg: github.com/doudizhu/doudizhu/handlers
        web:
          files: ["!$test", "!${config-path}/{cmd,internal/dev,handlers,internal/web,docs}/**"]
          deny:
            - pkg: github.com/doudizhu/doudizhu/internal/web
            - pkg: github.com/doudizhu/doudizhu/docs
        arena:
          files: ["!$test", "!${config-path}/{cmd,internal/dev,handlers,internal/web,docs,internal/arena}/**"]
          deny:
            - pkg: github.com/doudizhu/doudizhu/internal/arena
        match:
          files: ["!$test", "!${config-path}/{cmd,internal/dev,handlers,internal/web,docs,internal/arena,internal/match,internal/tournament}/**"]
          deny:
            - pkg: github.com/doudizhu/doudizhu/internal/match
            - pkg: github.com/doudizhu/doudizhu/internal/tournament
        study:
          files: ["!$test", "!${config-path}/{cmd,internal/dev,handlers,internal/web,docs,internal/arena,internal/match,internal/tournament,internal/study}/**"]
          deny:
            - pkg: github.com/doudizhu/doudizhu/internal/study
        table:
          files: ["!$test", "!${config-path}/{cmd,internal/dev,handlers,internal/web,docs,internal/arena,internal/match,internal/tournament,internal/study,internal/table}/**"]
          deny:
            - pkg: github.com/doudizhu/doudizhu/internal/table
        archive:
          files: ["!$test", "!${config-path}/{cmd,internal/dev,handlers,internal/web,docs,internal/arena,internal/match,internal/tournament,internal/study,internal/table,internal/archive}/**"]
          deny:
            - pkg: github.com/doudizhu/doudizhu/internal/archive
        player:
          files: ["!$test", "!${config-path}/{cmd,internal/dev,handlers,internal/web,docs,internal/arena,internal/match,internal/tournament,internal/study,internal/table,internal/archive,internal/player}/**"]
          deny:
            - pkg: github.com/doudizhu/doudizhu/internal/player
        wire:
          files: ["!$test", "!${config-path}/{cmd,internal/dev,handlers,internal/web,docs,internal/arena,internal/match,internal/tournament,internal/study,internal/table,internal/archive,internal/player,internal/wire}/**"]
          deny:
            - pkg: github.com/doudizhu/doudizhu/internal/wire
        store:
          files: ["!$test", "!${config-path}/{cmd,internal/dev,handlers,internal/web,docs,internal/arena,internal/match,internal/tournament,internal/study,internal/table,internal/archive,internal/player,internal/wire,internal/store}/**"]
          deny:
            - pkg: github.com/doudizhu/doudizhu/internal/store
        rating:
          files: ["!$test", "${config-path}/internal/rating/**"]
          list-mode: strict
          allow: [$gostd, github.com/doudizhu/doudizhu/engine]
        ai:
          files: ["!$test", "!${config-path}/{cmd,internal/dev,handlers,internal/web,docs,internal/arena,internal/match,internal/tournament,internal/study,internal/table,internal/archive,internal/player,internal/wire,internal/store,internal/ai}/**"]
          deny:
            - pkg: github.com/doudizhu/doudizhu/internal/ai
        platform:
          files: ["!$test", "!${config-path}/{cmd,internal/dev,handlers,internal/web,docs,internal/arena,internal/match,internal/tournament,internal/study,internal/table,internal/archive,internal/player,internal/wire,internal/store,internal/ai,internal/platform}/**"]
          deny:
            - pkg: github.com/doudizhu/doudizhu/internal/platform
        # The folders at the bottom name what they may import.
        platform-knows-no-cards:
          files: ["!$test", "${config-path}/internal/platform/**"]
          list-mode: lax
          deny: [{pkg: github.com/doudizhu/doudizhu}]
          allow: [github.com/doudizhu/doudizhu/internal/platform, github.com/doudizhu/doudizhu/internal/phrase, github.com/doudizhu/doudizhu/internal/jsonio, github.com/doudizhu/doudizhu/models]
        replay:
          files: ["!$test", "${config-path}/replay/**"]
          list-mode: lax
          deny: [{pkg: github.com/doudizhu/doudizhu}]
          allow: [github.com/doudizhu/doudizhu/engine, github.com/doudizhu/doudizhu/internal/phrase, github.com/doudizhu/doudizhu/internal/jsonio]
        jsonio:
          files: ["!$test", "${config-path}/internal/jsonio/**"]
          list-mode: lax
          deny: [{pkg: github.com/doudizhu/doudizhu}]
          allow: [github.com/doudizhu/doudizhu/internal/phrase]
        standard-library-alone:
          files: ["!$test", "${config-path}/engine/**", "${config-path}/models/**", "${config-path}/migrations/**", "${config-path}/internal/phrase/**"]
          list-mode: strict
          allow: [$gostd, github.com/doudizhu/doudizhu/internal/phrase]
        dev-is-not-shipped:
          files: ["!$test", "!${config-path}/{cmd/arena,internal/dev}/**"]
          deny:
            - pkg: github.com/doudizhu/doudizhu/internal/dev
        # A record's released field has the type RawMessage, and the tests' client reads as others' do.
        one-json-library:
          files: ["!$test", "!${config-path}/replay/record.go", "!${config-path}/internal/dev/apitest/**"]
          deny:
            - pkg: encoding/json
formatters:
  enable: [gofmt]
