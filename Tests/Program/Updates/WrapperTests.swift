import Sheen
import Testing

@testable import SheenTestSupport

/// Each script runs with `$W` empty, as `sheen run --`, and as `sheen run --terminal --`. All must give what is expected.
struct WrapperTests {
    /// `ends` tells death by a signal from a status. `listener` names each signal, and ends a while after the first.
    static let tools = #"""
        set +e; exec 2>&1
        ends() { perl -e 'system { $ARGV[0] } @ARGV; print $? & 127 ? "signal " . ($? & 127) : "exit " . ($? >> 8), "\n"' -- "$@"; }
        await() { until [ -e "$1" ]; do sleep 0.02; done; }
        cat >listener <<'END'
        #!/usr/bin/perl
        $| = 1; open STDOUT, ">", shift if @ARGV;
        $SIG{$_} = sub { print "got $_[0]\n"; $got = 1 } for qw(TERM INT HUP QUIT USR1 USR2);
        open my $file, ">", "ready"; select undef, undef, undef, 0.02 until $got;
        select undef, undef, undef, 0.05 for 1 .. 6; open $file, ">", "over"; exit 9;
        END
        chmod +x listener

        """#

    static let endings: [(String, String)] = [
        ("ends $W true", "exit 0"),
        ("ends $W sh -c 'exit 130'", "exit 130"),
        ("ends $W sh -c 'exit 255'", "exit 255"),
        ("ends $W sh -c 'kill -INT $$'", "signal 2"),
        ("ends $W sh -c 'kill -KILL $$'", "signal 9"),
        ("ends $W sh -c 'kill -PIPE $$'", "signal 13"),
        ("ends $W sh -c 'kill -ALRM $$'", "signal 14"),
        ("ends $W sh -c 'kill -40 $$'", "signal 40"),
        ("ulimit -c 0; ends $W sh -c 'echo last; kill -SEGV $$'", "last|signal 11"),
        ("env $W ./missing 2>/dev/null; echo $?", "127"),
        ("touch plain; env $W ./plain 2>/dev/null; echo $?", "126"),
        ("echo 'echo ran $1' >bare; chmod +x bare; env $W ./bare too", "ran too"),
        ("unshare -rpf $W sh -c 'exit 7'; echo $?", "7"),
    ]

    static let streams: [(String, String)] = [
        (#"$W printf '%s\n' '' 'a b' --format $'\xff' | od -An -tx1 -N 6"#, "0a 61 20 62 0a 2d"),
        (#"$W printf %s $'\xff' | od -An -tx1"#, "ff"),
        ("echo in | $W cat", "in"),
        ("$W sh -c 'echo out; echo err >&2' >a 2>b; cat a; echo and; cat b", "out|and|err"),
        ("$W sh -c 'for i in $(seq 500); do echo $i; echo $i >&2; done' 2>&1 | uniq | wc -l", "500"),
        ("$W sh -c 'echo 1; echo 2 >&2; echo 3' >>log 2>>log; echo 4 >>log; cat log", "1|2|3|4"),
        ("head -c 20M /dev/urandom >image; $W cat image | cmp - image; echo $?", "0"),
        ("$W seq 200000 | { sleep 0.5; tail -n 1; }", "200000"),
        ("{ $W seq 100000; echo next; } | { sleep 0.3; tail -n 2; }", "100000|next"),
        ("perl -e 'use Fcntl; fcntl STDOUT, F_SETFL, O_NONBLOCK; exec @ARGV' $W echo quick | cat", "quick"),
        ("$W sh -c 'ls /proc/$$/fd >&7' 7>list <&- >&- 2>&-; grep -x '[0-7]' list | grep -v 1", "7"),
        ("$W sh -c 'echo lost' >&- 2>/dev/null; echo $?", "1"),
        ("$W sh -c 'echo lost' 1</dev/null 2>/dev/null; echo $?", "1"),
        ("$W sh -c 'echo third >&3' 3>&1 >/dev/null", "third"),
        ("$W sh -c 'cd /proc/$$/fd; echo ?' 5</dev/null </dev/null | tr -d ' 34'", "0125"),
        ("$W cat /etc/passwd >/dev/full 2>/dev/null; echo $?", "1"),
        ("$W sh -c 'echo lost; exit 3' >/dev/full 2>/dev/null; echo $?", "3"),
        ("$W cat /dev/zero >/dev/full 2>/dev/null; echo $?", "1"),
        (
            "$W sh -c 'exec >&-; until [ -e seen ]; do sleep 0.02; done' 2>/dev/null | { cat; touch seen; echo end; }",
            "end"
        ),
        (
            "mkfifo full; exec 8<>full; $W sh -c 'yes & sleep 0.3; echo heard >&2; kill $!' 2>&1 >full 8<&- | { head -n 1; cat <&8 >/dev/null & sleep 0.5; kill $!; }",
            "heard"
        ),
    ]

    static let surroundings: [(String, String)] = [
        (#"env -i A=$'x\ty' $W /usr/bin/env | cat -T"#, "A=x^Iy"),
        ("mkdir here; cd here; umask 027; $W sh -c 'basename $PWD; umask'", "here|0027"),
        (
            "env --default-signal --ignore-signal=HUP,CHLD,PIPE --block-signal=USR2 $W grep -E 'Sig(Blk|Ign)' /proc/self/status | rev | cut -c 1-5 | rev",
            "00800|11001"
        ),
        ("$W sh -c 'echo $(ps -o pgid=,sid= $$)' >a; echo $(ps -o pgid=,sid= $$) | cmp - a; echo $?", "0"),
    ]

    static let leftovers: [(String, String)] = [
        (
            "$W bash -c 'exec > >(sleep 0.3; tee log) 2>&1; seq 2000; echo finished' | tail -n 1; tail -n 1 log",
            "finished|finished"
        ),
        (
            "$W sh -c '{ until [ -e go ]; do sleep 0.02; done; echo late; touch done; } &' >log 2>&1; echo back; touch go; await done; until [ -s log ]; do sleep 0.02; done; cat log",
            "back|late"
        ),
        (
            "echo $($W sh -c '{ until [ -e go ]; do sleep 0.02; done; touch done; } >/dev/null & echo early' 2>/dev/null); touch go; await done",
            "early"
        ),
        ("$W sh -c 'yes & echo $! >pid' >/dev/null; echo back; kill $(cat pid); echo $?", "back|0"),
        (
            "(flock 9; $W sh -c '{ exec 9>&-; until [ -e go ]; do sleep 0.02; done; touch done; } &' >/dev/null) 9>lock; flock -w 5 lock echo free; touch go; await done",
            "free"
        ),
        (
            #"""
            set -m; $W setsid -fw sh -c '{ until [ -e go ]; do sleep 0.02; done; echo on; touch done; } &' >log 2>&1 & set +m; wait $!
            kill -KILL -- -$! 2>/dev/null; touch go; await done; echo alive
            """#, "alive"
        ),
    ]

    static let signals: [(String, String)] =
        ["TERM", "INT", "HUP", "QUIT", "USR1", "USR2"].flatMap { name in
            ["$!", "-$!"].map {
                (
                    "set -m; $W ./listener & set +m; await ready; kill -\(name) -- \($0); wait $!; echo $?",
                    "got \(name)|9"
                )
            }
        } + [
            // As systemd stops a unit.
            (
                "set -m; $W ./listener & set +m; await ready; kill $! $(pgrep -g $! | grep -vx $!); wait $!; echo $?",
                "got TERM|9"
            ),
            (
                "set -m; $W timeout 60 sh -c 'touch ready; sleep 50' & set +m; await ready; kill -- -$!; wait $!; echo $?",
                "143"
            ),
            (
                "mkfifo full; exec 8<>full; $W sh -c 'touch ready; exec yes' >full & await ready; sleep 0.2; kill $!; wait $!; echo $?",
                "143"
            ),
            (
                "mkfifo full; exec 8<>full; $W sh -c 'touch ready; exec head -c 100000 /dev/zero' >full & await ready; sleep 0.2; kill $!; wait $!; echo $?",
                "143"
            ),
            (
                #"""
                { await ready; printf '\3'; sleep 1; } | SHELL=/bin/bash env --default-signal \
                    script -qec "$W sh -c 'touch ready; exec sleep 50'; echo next step" /dev/null; echo " $?"
                """#, "^C 130"
            ),
            (
                #"{ await ready; printf '\3'; await over; } | script -qec "exec $W ./listener heard" /dev/null >/dev/null; cat heard"#,
                "got INT"
            ),
            ("ends timeout --preserve-status 1 $W timeout 60 sleep 50", "exit 143"),
            ("$W sh -c 'touch ready; exec sleep 50' & await ready; kill $(pgrep -P $!) $!; wait $!; echo $?", "143"),
            // A signal that it has long since ignored.
            (
                #"""
                { $W sh -c 'trap "" HUP; touch ready; sleep 0.4; seq 20000' & await ready; kill -HUP $!; wait $!; echo $? >status; } |
                    { await ready; sleep 1.5; wc -l; }; cat status
                """#, "20000|0"
            ),
            // It has left the group so as to outlive the terminal.
            (
                #"""
                set -m; sh -c "$W setsid sh -c 'touch ready; sleep 0.4; touch over'; :" & set +m; disown
                await ready; kill -HUP -- -$!; await over; echo finished
                """#, "finished"
            ),
            // The terminal goes away.
            (
                #"script -qc "exec $W ./listener heard" /dev/null >/dev/null & disown; await ready; kill -KILL $!; await over; cat heard"#,
                "got HUP"
            ),
        ]

    static let all: [(String, String)] = Array([endings, streams, surroundings, leftovers, signals].joined())

    @Test(arguments: all)
    func aWrappedCommandDoesAsItDoesAlone(script: String, expected: String) throws {
        for way in ["", "run --", "run --terminal --"] {
            let isWrapped = !way.isEmpty
            let bench = try Workbench()
            let wrapper = isWrapped ? "W=\"$(which sheen) --socket $SHEEN_SOCKET \(way)\"\n" : "W=\n"
            let output = try bench.attempt(Self.tools + wrapper + script).output.trimmed
            #expect(output.replacing("\n", with: "|") == expected, "\(isWrapped ? way : "alone")")
            #expect(try bench.daemon.status()["mode"].string == (isWrapped ? "update" : "boot"))
        }
    }

    @Test func outputThatIsLostIsAFailureButAReaderThatHasGoneIsNot() throws {
        let bench = try Workbench()
        let lost = try bench.record("sheen run -- sh -c 'echo image; touch finished' >/dev/full")
        let cause = "cannot write to standard output: No space left on device"
        #expect(lost.result.status == 1)
        #expect(lost.result.errors == "sheen: \(cause)\n")
        #expect(lost.failure == cause)
        #expect(try bench.run("rm finished; sheen run -- sh -c 'echo a >&2' 2>/dev/full || echo $?") == "1")

        let unread = try bench.record("sheen run -- sh -ec 'seq 500000; touch finished' | head -n 1; ls finished")
        #expect(unread.result.output == "1\nfinished\n")
        #expect(unread.failure == nil)
    }

    @Test func controlCJustAfterTheCommandHasEndedStillStopsTheScript() throws {
        // A reader that has stalled keeps the wrapper waiting.
        let script = #"""
            mkfifo full; exec 8<>full; set -m
            bash -c 'sheen run -- sh -c "head -c 100000 /dev/zero; touch over" >full; touch next' & set +m
            until [ -e over ]; do sleep 0.02; done; sleep 0.2; kill -INT -- -$!; wait $! || echo $?
            head -c 100000 <&8 | wc -c; ls next 2>/dev/null || true
            """#
        let bench = try Workbench()
        #expect(try bench.run(script) == "130\n100000")
        try bench.expect(progress: 100)
    }

    @Test func theCommandCanOpenItsOutputAnewAsAnotherUser() throws {
        #expect(try Workbench().run("sheen run -- stat -L -c %a /dev/stdout /dev/stderr | xargs") == "666 666")
    }

    @Test(arguments: ["--total", "--format", "--ok-status"])
    func anEmptyVariableDoesNotSwallowTheCommand(option: String) throws {
        #expect(try Workbench().run("sheen run \(option) env WORD=ran printenv WORD") == "ran")
    }

    @Test func outputIsNeverACommandWhicheverStreamsAreClosed() throws {
        let bench = try Workbench()
        for closed in ["<&-", ">&-", "2>&-", "<&- >&-", ">&- 2>&-", "<&- >&- 2>&-"] {
            try bench.run("sheen run --total '' -- sh -c 'echo quit; echo quit >&2' \(closed) || true")
            try bench.run("sheen pipe --format dd --total 0 </dev/null \(closed); sheen status \(closed) || true")
        }
        #expect(try bench.daemon.status()["mode"].string == "update")
    }

    @Test(
        arguments: [
            "kill -KILL $!", "kill -ALRM $!", "pkill -KILL -x sheen -g $!", "pkill -KILL -g $! -f '^sheen run'",
        ], [0, 5])
    func theUpdateOutlivesItsWrapperAndTheScreenShowsHowItEnded(killing: String, status: Int) throws {
        let bench = try Workbench()
        try bench.run(
            """
            set -m; sheen run --format percent -- sh -c 'echo 30; until [ -e go ]; do sleep 0.02; done; echo Done; exit \(status)' >log &
            until [ -s log ]; do sleep 0.02; done; \(killing); wait $! || true; sleep 0.3
            """)
        #expect(try !bench.daemon.status()["failed"].isTrue)
        try bench.run("touch go; until grep -q Done log; do sleep 0.02; done")
        if status == 0 { return try bench.expect(progress: 100) }
        try eventually("the failure") { try bench.daemon.status()["message"].string == "Done" }
    }

    @Test(arguments: [
        "--format dd --total ''", "--format dd --total 0", "--total --format dd", "--format dd --total", "--format=",
        "--format nope", "--ok-status x", "--ok-status 0,,4", "--total=-5",
    ])
    func aWrongValueWarnsAndTheCommandRuns(options: String) throws {
        let result = try Workbench().attempt("sheen run \(options) -- sh -c 'echo ran; exit 4'")
        #expect(result.status == 4)
        #expect(result.output == "ran\n")
        #expect(result.errors.hasSuffix("going on without it\n"))
    }

    @Test(arguments: [("--format dd --total ''", 0), ("--format nope", 0), ("", 2), ("--bogus", 2)])
    func aMistakeInPipeDoesNotKillItsWriter(options: String, status: Int) throws {
        let result = try Workbench().attempt("set +e; seq 100000 | sheen pipe \(options); echo ${PIPESTATUS[*]}")
        #expect(result.output == "0 \(status)\n")
        #expect(result.errors.hasPrefix("sheen: "))
    }

    @Test func withNoDescriptorsToSpareTheCommandRunsAlone() throws {
        for limit in 4...16 {
            let result = try Workbench().attempt("ulimit -n \(limit); exec sheen run -- echo ran")
            #expect(result.status == 0, "\(limit): \(result.errors)")
            #expect(result.output == "ran\n", "\(limit): \(result.errors)")
        }
    }
}
