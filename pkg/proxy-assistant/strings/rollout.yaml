proxyAssistant:
  rollout:
    open: Roll out a change
    openHint: Select the clusters first.
    title: "Roll out a change to {count, plural, one {# cluster} other {# clusters}}"
    cancel: Cancel
    pause: Pause
    close: Back to the overview
    again: Review and continue
    leaveOut: "Review without {name}"
    planning: "Checked {done} of {total} clusters"
    form:
      intro: Fill in what you want to change. You review each cluster before anything is saved.
      profile: Profile
      noProfile: Do not apply a profile
      profilesFailed: "Could not read the profiles. {reason}"
      password: New proxy password
      passwordHelp: Leave it empty to keep each cluster's password.
      passwordFromSecret: "Leave it empty to use the password in the Secret {secret}."
      entries: NO_PROXY entries to add
      entriesExample: .corp.example, 172.20.8.0/22
      waveSize: Clusters in each wave
      waveSizeHelp: One cluster, the canary, is changed first.
      waveSizeError: Enter a whole number, 1 or more.
      review: Review
    review:
      back: Back
      confirm: "Also change {count, plural, one {this cluster} other {these # clusters}}. I accept that the Kubernetes API can be down."
      start: "{count, plural, =0 {Check the result} one {Change # cluster} other {Change # clusters}}"
    step:
      running: Rolling out.
      paused: Paused.
      stopped: "Stopped at {name}."
      finished: Finished.
    advice:
      running: Keep this page open. If you leave it, the rollout pauses; start the same rollout to continue.
      paused: Clusters that were changed keep updating. Keep the old proxy and its credentials working.
    state:
      queued: To change
      waiting: Updating
      done: In sync
      skipped: Skipped
      failed: Failed
      restored: Restored
    table:
      label: Clusters of this rollout
      cluster: Cluster
      wave: Wave
      waveName: "{wave, plural, =0 {Canary} other {#}}"
      state: State
      details: Details
      warning: Warning
      review: Full review
      patch: The change to make there
    restore:
      checking: Checking which clusters can get their earlier values back…
      title: Earlier values
      effect: What restoring does
      start: "Restore {count, plural, one {# cluster} other {# clusters}}"
    credentials:
      checking: Checking what still uses the old values…
      unchecked: "Not checked:"
