# shellcheck shell=bash
# A private Slurm cluster of one node in ./slurm. It listens on 127.0.0.1 only, and ends with the test.

SLURM_DAEMONS=()

stop_slurm() {
    scancel --user "$(id -un)" || true
    kill "${SLURM_DAEMONS[@]}" || true
    wait "${SLURM_DAEMONS[@]}" || true
}

start_slurm() {
    local home=$PWD/slurm port=$((20000 + $$ % 5000 * 2)) host tries=0 PATH=$PATH:/usr/sbin
    host=$(hostname -s)
    mkdir -p "$home"/{state,spool}
    export SLURM_CONF=$home/slurm.conf
    cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=$host(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$home/munge.socket
StateSaveLocation=$home/state
SlurmdSpoolDir=$home/spool
SlurmctldPidFile=$home/slurmctld.pid
SlurmdPidFile=$home/slurmd.pid
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
MailProg=/bin/true
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SchedulerParameters=batch_sched_delay=0,sched_interval=1
SlurmdParameters=config_overrides
NodeName=$host NodeAddr=127.0.0.1 CPUs=4
PartitionName=all Nodes=ALL Default=YES State=UP
END
    # The daemons bind to the address of the machine's name, whatever the node's is.
    [[ $(getent ahostsv4 "$(hostname)") == '127.0.0.1 '* ]] ||
        fail "$(hostname) does not resolve to 127.0.0.1, so Slurm would listen elsewhere; see /etc/hosts"
    mungekey --create --keyfile "$home/munge.key"
    trap stop_slurm EXIT
    munged --foreground --force --key-file "$home/munge.key" --socket "$home/munge.socket" \
        --pid-file "$home/munged.pid" --seed-file "$home/munge.seed" 2>"$home/munged.log" &
    SLURM_DAEMONS+=($!)
    until [[ -S $home/munge.socket ]]; do
        kill -0 $!
        sleep 0.1
    done
    slurmctld -D >"$home/slurmctld.log" 2>&1 &
    SLURM_DAEMONS+=($!)
    slurmd -D >"$home/slurmd.log" 2>&1 &
    SLURM_DAEMONS+=($!)
    until [[ $(sinfo --noheader --format %t) == idle ]]; do
        ((tries++ < 60)) || fail "Slurm did not start: $(tail "$home"/*.log)"
        sleep 0.5
    done
    equal 127.0.0.1 "$(ss -Hltn "sport = $port or sport = $((port + 1))" | awk '{ sub(/:[0-9]+$/, "", $4); print $4 }' | sort -u)"
}
