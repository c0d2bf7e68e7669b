import { sh } from './sh';

export const ENV_FILES = sh`
# --- The values stored on this node ---

# stored_value NAME: the file is read as text, never run. The last line wins, as in systemd.
stored_value() {
  value=$(sed -n "s/^[[:space:]]*\(export \)\{0,1\}$1=//p" "$file" | sed -e '$!d' -e 's/[[:space:]]*$//')
  case $value in
    \"*\") printf '%s\n' "$value" | sed -e 's/^.//' -e 's/.$//' -e 's/\\\([^[:alnum:]]\)/\1/g' ;;
    \'*\') printf '%s\n' "$value" | sed -e 's/^.//' -e 's/.$//' -e "s/'\"'\"'/'/g" -e "s/'[\\]''/'/g" ;;
    *) printf '%s\n' "$value" ;;
  esac
}

# entries_not_in LIST OTHER_LIST
entries_not_in() (
  IFS=,
  for entry in $1; do
    case ,$2, in
      *",$entry,"*) ;;
      *) [ -z "$entry" ] || printf ' %s' "$entry" ;;
    esac
  done
)

# A stored URL may hold a password that this script does not know, so only a plain host and port is shown.
proxy_address() {
  address=\${1##*@}
  printf '%s\n' "\${address#*://}" | grep -E '^[][A-Za-z0-9._-]+(:[0-9]{1,5})?/?$' || printf 'another address'
}

describe_list() {
  lacks=$(entries_not_in "$wanted" "$stored") extra=$(entries_not_in "$stored" "$wanted")
  case $lacks$extra in
    '') ;;
    *@* | *://*) printf 'differs' ;;
    *) printf 'differs (%s)' "$(foreign "\${lacks:+lacks$lacks}\${lacks:+\${extra:+; }}\${extra:+also has$extra}")" ;;
  esac
}

describe_proxy() {
  if [ "\${stored##*@}" = "\${wanted##*@}" ] || [ "$(proxy_address "$stored")" = "$(proxy_address "$wanted")" ]; then
    printf 'differs in its scheme or credentials'
  else
    printf 'differs (it names %s)' "$(foreign "$(proxy_address "$stored")")"
  fi
}

# compare_variable NAME WANTED: adds to $differences. Go reads the upper-case name first.
compare_variable() {
  wanted=$2 stored=$(stored_value "$1")
  [ -n "$stored" ] || stored=$(stored_value "$(printf '%s' "$1" | tr '[:upper:]' '[:lower:]')")
  [ -z "$stored" ] || has_values=yes
  if [ "$stored" = "$wanted" ]; then
    difference=
  elif [ -z "$stored" ]; then
    difference=\${written_by_rancher:+is missing}
  elif [ -z "$wanted" ]; then
    difference='is left over'
  else
    case $1 in
      *NO_PROXY) difference=$(describe_list) ;;
      *) difference=$(describe_proxy) ;;
    esac
  fi
  [ -z "$difference" ] || differences="$differences\${differences:+; }$1 $difference"
}

# Succeeds when the file exists, or lies in a folder that this user may not enter.
may_exist() {
  folder=$file
  while [ ! -e "\${folder:-/}" ]; do folder=\${folder%/*}; done
  [ "$folder" = "$file" ] || { [ -d "\${folder:-/}" ] && [ ! -x "\${folder:-/}" ]; }
}

# check_env_file FILE [rancher]: a file that Rancher writes must hold every wanted value. Others may hold none.
check_env_file() {
  file=$1 written_by_rancher=\${2:-} differences='' has_values=
  may_exist || return 1
  about env-file "$file"
  if [ ! -r "$file" ] || [ ! -f "$file" ]; then
    any_file=yes
    result WARN not-checked 'This user cannot read it, so it was not compared.' 'Run the check as root to compare it.'
    return 0
  fi
  compare_variable HTTP_PROXY "$wanted_http_proxy"
  compare_variable HTTPS_PROXY "$wanted_https_proxy"
  compare_variable NO_PROXY "$wanted_no_proxy"
  case $file in
    */k3s*)
      compare_variable CONTAINERD_HTTP_PROXY "$wanted_containerd_http_proxy"
      compare_variable CONTAINERD_HTTPS_PROXY "$wanted_containerd_https_proxy"
      compare_variable CONTAINERD_NO_PROXY "$wanted_containerd_no_proxy"
      ;;
  esac
  [ -n "$written_by_rancher$has_values" ] || return 0
  any_file=yes
  case $written_by_rancher:$differences in
    *:) result PASS ok 'Its values are the wanted ones.' ;;
    :*) result WARN env-override "$differences." 'Rancher does not write this file. Correct or remove the lines, then restart the service.' ;;
    *:'NO_PROXY is left over') result WARN env-leftover "$differences." 'It does no harm without a proxy. Delete the line.' ;;
    *'left over'*) result FAIL env-leftover "$differences." 'Rancher never removes a variable from a node. Correct the file, then restart the service.' ;;
    *) result FAIL env-differs "$differences." 'If the change is saved and no rollout is under way, correct the file, then restart the service.' ;;
  esac
  return 0
}

check_env_files() {
  any_file='' has_agent='' has_service=
  check_env_file /etc/systemd/system/rancher-system-agent.env rancher && has_agent=yes
  for path in /var/lib/rancher/rke2/system-agent-installer/rke2-sa.env /etc/systemd/system/k3s.service.env /etc/systemd/system/k3s-agent.service.env; do
    check_env_file "$path" rancher && has_service=yes
  done
  for unit in rancher-system-agent rke2-server rke2-agent k3s k3s-agent; do
    for path in "/etc/default/$unit" "/etc/sysconfig/$unit" "/usr/lib/systemd/system/$unit.env" "/usr/local/lib/systemd/system/$unit.env"; do
      check_env_file "$path"
    done
  done
  about env-file 'this node'
  if [ -z "$any_file" ]; then
    result PASS no-env-files 'Rancher has stored no values here yet, so none are stale.'
  elif [ -n "$has_agent" ] && [ -z "$has_service" ]; then
    result WARN not-checked 'No env file of RKE2 or K3s was found: it is not installed yet, or has another data directory.'
  fi
}
`;
