# What CI must run. `fanout test` checks it.
version: 1
scenarios:
  - name: A pull request is reviewed, and publishes nothing
    paths: [core/actions/src/lib.rs]
    runs: ["id:review"]
    never: ["workflow:pages.yml", "workflow:release.yml"]
  - name: A push to main publishes the page, and no release
    event: push
    runs: ["workflow:pages.yml id:deploy"]
    never: ["workflow:release.yml"]
  - name: A version's tag makes a release, and leaves the page alone
    event: tag
    set: { github.ref_name: v1.0.0 }
    runs: ["workflow:release.yml"]
    never: ["workflow:pages.yml"]
