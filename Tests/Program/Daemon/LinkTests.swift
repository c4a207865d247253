import Sheen
import Testing

@testable import SheenTestSupport

/// The daemon under the names `plymouthd` and `psplash`, and the texts that scripts for those send.
struct LinkTests {
    /// In a network namespace, since Plymouth's socket is abstract.
    func run(_ script: String) throws -> String {
        let setUp = """
            for name in plymouthd psplash psplash-write; do ln -s $(which sheen) $name; done
            export PATH=.:$PATH SHEEN_SOCKET=$PWD/own PSPLASH_FIFO_DIR=$PWD; trap 'sheen quit' EXIT
            show() { sheen status | grep -o "\\"$1\\":[^,}]*" | tail -n 1 | cut -d : -f 2-; }
            await() { until [ "$(show $1 2>/dev/null)" = "$2" ]; do sleep 0.02; done; }

            """
        return try Workbench().run(setUp + script, prefix: ["unshare", "-rn"]).replacing("\n", with: "|")
    }

    @Test func plymouthdReturnsOnceItAnswersAndLeavesNoPIDFileBehind() throws {
        let script = """
            plymouthd --mode=shutdown --attach-to-session --bogus --pid-file=run/pid --display memory:64x64 2>&1 | grep bogus
            plymouth --ping; show mode; cat /proc/$(cat run/pid)/comm
            plymouthd --mode=boot; show mode; plymouthd --mode=updates; show mode
            plymouth --wait quit; while [ -e run/pid ]; do sleep 0.02; done
            touch file; SHEEN_SOCKET=file plymouthd --display memory:64x64 2>&1 || echo $?
            """
        #expect(
            try run(script).split(separator: "|") == [
                "sheen: there is no option \"--bogus\"; going on without it", "\"shutdown\"", "plymouthd",
                "\"shutdown\"",
                "\"update\"", "sheen: file exists and is not a socket", "1",
            ])
    }

    @Test func ubuntusKeysAndChecks() throws {
        let script = """
            plymouthd --no-daemon --display memory:64x64 & await mode '"boot"'
            plymouth message --text=Checking; plymouth message --text='keys:Press C to cancel'; show message; show note
            plymouth hide-message --text='keys:Press C to cancel'; show note
            plymouth update --status=fsck:/dev/disk/by-path/pci-0:1:40; show message
            plymouth update --status=fsck:/dev/disk/by-path/pci-0:1:100; show message
            """
        #expect(try run(script) == #""Checking"|"Press C to cancel"|""|"/dev/disk/by-path/pci-0:1: 40%"|"""#)
    }

    @Test func psplashTurnsCounterClockwiseAndTakesMessagesOfSeveralLines() throws {
        let script = #"""
            psplash -n -a 90 --display memory:64x48 & daemon=$!; await rotation 270
            psplash-write $'MSG It went wrong\nexit status 1\n50\nPROGRESS 30'; await progress 30; show message
            exec 3>psplash_fifo
            printf 'MSG Plain\n60\n' >&3; await progress 60; show message
            psplash-write QUIT; wait $daemon
            """#
        #expect(try run(script) == #""It went wrong\nexit status 1\n50"|"Plain""#)
    }
}
