# shellcheck shell=bash
# Runs parts of a script beside the rest of it. Sourced by the test script.

JOB_PIDS=()
JOB_NAMES=()
JOB_LOGS=()

# start_job NAME LOG COMMAND...
# The job's output waits in the log, so that it is not mixed with the script's.
start_job() {
  # Job control gives the job a process group, by which all of its processes can be stopped.
  set -m
  "${@:3}" </dev/null >"$2" 2>&1 &
  set +m
  JOB_PIDS+=("$!") JOB_NAMES+=("$1") JOB_LOGS+=("$2")
  trap stop_jobs EXIT
}

# Waits for every job and prints its output. Fails if any of them has failed.
finish_jobs() {
  local job failed=''
  for job in "${!JOB_PIDS[@]}"; do
    wait "${JOB_PIDS[job]}" || failed+="${failed:+ and }${JOB_NAMES[job]}"
    unset 'JOB_PIDS[job]'
    say "The output of ${JOB_NAMES[job]}:"
    cat -- "${JOB_LOGS[job]}"
  done
  [[ -z $failed ]] || {
    say "Failed: $failed."
    return 1
  }
}

stop_jobs() {
  local pid
  for pid in "${JOB_PIDS[@]}"; do
    kill -- "-$pid" 2>/dev/null || true
  done
}
