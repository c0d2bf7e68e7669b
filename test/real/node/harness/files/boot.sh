#!/bin/sh
# Runs as process 1 in new namespaces. Builds a throw-away root in $1, and leaves this machine's behind.
# $2 and $3 are folders of programs. The other arguments are the cgroup hierarchies: TYPE:OPTIONS:MOUNT_POINT.
set -eu
root=$1 kubernetes=$2 debian=$3
shift 3

read_only() {
  mkdir -p "$2"
  mount --bind "$1" "$2"
  mount -o remount,bind,ro "$2"
}

mount --bind "$root" "$root"
cd "$root"
mkdir -p dev proc sys run/fixed-settings tmp old
read_only /usr usr
read_only local usr/local
read_only "$kubernetes" opt/kubernetes
read_only "$debian" opt/debian
for folder in bin sbin lib lib64; do
  if [ -L "/$folder" ]; then cp -P "/$folder" .; elif [ -d "/$folder" ]; then read_only "/$folder" "$folder"; fi
done

mount -t tmpfs tmpfs dev
for device in null zero random urandom; do cp -a "/dev/$device" dev/; done
ln -s null dev/kmsg
mkdir dev/shm

# The kubelet sets these six unless they have its values. It is shown files that do, and can write no real setting.
mount -t proc proc proc
read_only proc/sys proc/sys
for setting in vm/overcommit_memory=1 vm/panic_on_oom=0 kernel/panic=10 kernel/panic_on_oops=1 kernel/keys/root_maxkeys=1000000 kernel/keys/root_maxbytes=25000000; do
  name=${setting%=*}
  echo "${setting#*=}" >"run/fixed-settings/${name##*/}"
  [ ! -e "proc/sys/$name" ] || mount --bind "run/fixed-settings/${name##*/}" "proc/sys/$name"
done

# In a cgroup namespace, each of these shows only the node's own subtree.
mount -t sysfs -o ro sysfs sys
mount -t tmpfs tmpfs sys/fs/cgroup
for hierarchy in "$@"; do
  options=${hierarchy#*:}
  mkdir -p ".${options#*:}"
  mount -t "${hierarchy%%:*}" -o "${options%%:*}" cgroup ".${options#*:}"
done

pivot_root . old
umount -l /old
mount --make-rshared /
hostname "$(cat /etc/hostname)"
exec init
