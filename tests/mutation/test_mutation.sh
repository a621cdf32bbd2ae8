# shellcheck shell=bash
# With faults planted, rendercli's verdict equals that of a plain testbench and comparison. See campaign.sh.
# shellcheck source=tests/mutation/campaign.sh
source "$ROOT/tests/mutation/campaign.sh"

test_a_sample_of_faults() {
    campaign 6 20 rtl:{operator,constant,delay,reset,stall,pixel,rewrite}:2 rtl:{sync,complaint}:6 include:constant:2 \
        memory:{word,lengthen}:1 golden:{pixel,low-byte,delete,swap,recompress}:1 apng:later-frame:1 \
        report:{stale,other-frames,rerun}:1
}

slow_faults_in_rtl() {
    campaign 80 200 rtl:{operator,constant,sync,complaint}:70 rtl:{delay,reset,stall,pixel}:25 rtl:rewrite:15
}

slow_faults_in_files_between_two_runs() {
    campaign 20 70 include:constant:24 include:rewrite:4 memory:{word,unknown,shorten}:6 memory:{lengthen,remark,delete}:2 \
        golden:{pixel,low-byte,delete,add,swap,truncate,recompress,rename}:6 apng:{later-frame,frames,truncate}:7
}

slow_faults_in_the_reports_of_shards() {
    campaign 6 30 report:{none,drop,duplicate,truncate,stale,other-suite,other-frames,other-cases,tolerance,update}:4 \
        report:{rerun,reformat}:4
}

slow_faults_between_two_runs_under_verilator() {
    campaign 2 6 verilator:{submodule,include,memory,assertion}:2 verilator:complaint:4
}
