#!/usr/bin/env bash
# Runs a command beside a one-node Slurm cluster. The daemons live in private network and process
# namespaces, so nothing listens outside and nothing outlives the command. Usage: cluster.sh COMMAND...
set -euo pipefail

if [ "${1-}" != --inside ]; then
    for program in slurmctld slurmd munged ip unshare; do
        command -v "$program" >/dev/null ||
            { echo "make test-slurm needs $program: install slurm-wlm, munge and iproute2" >&2 && exit 1; }
    done
    [ "$(id -u)" = 0 ] || { echo "make test-slurm needs root, for its namespaces" >&2 && exit 1; }
    state=$(mktemp -d)
    trap 'rm -rf "$state"' EXIT
    unshare --net --pid --fork --kill-child --mount-proc "$0" --inside "$state" "$@"
    exit
fi

state=$2
shift 2
chmod 755 "$state"
ip link set lo up
ip address add 127.0.0.2/8 dev lo # without a second address, every name look-up fails

host=$(hostname -s)
export SLURM_CONF=$state/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=gridbench
SlurmctldHost=$host(127.0.0.1)
SlurmUser=root
AuthInfo=socket=$state/munge.socket
StateSaveLocation=$state/saved
SlurmdSpoolDir=$state/spool
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=n1 NodeHostname=$host NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=n1 Default=YES
END
mkdir "$state/saved" "$state/spool"
(umask 077 && head -c 128 /dev/urandom >"$state/munge.key")

# wait_for COMMAND...
wait_for() {
    for _ in $(seq 150); do
        "$@" && return
        sleep 0.2
    done
    echo "Slurm did not start" >&2
    tail "$state"/*.log >&2
    exit 1
}
node_is_idle() { [ "$(sinfo --noheader --format=%t 2>/dev/null)" = idle ]; }

munged --foreground --force --key-file="$state/munge.key" --socket="$state/munge.socket" \
    --pid-file="$state/munge.pid" --seed-file="$state/munge.seed" >"$state/munged.log" 2>&1 &
wait_for test -S "$state/munge.socket"
slurmctld -D >"$state/slurmctld.log" 2>&1 &
slurmd -D -N n1 >"$state/slurmd.log" 2>&1 &
wait_for node_is_idle
"$@"
