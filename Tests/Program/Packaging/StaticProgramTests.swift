import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// The static program, in a root that holds nothing else.
struct StaticProgramTests {
    let bench: Workbench

    init() throws {
        bench = try Workbench()
        try bench.run("mkdir root; cp '\(Project.binary("sheen-static"))' root/sheen")
    }

    @Test func aloneItShowsTextAndPromptsAsTheOrdinaryProgramDoes() throws {
        let answer = try bench.run(
            """
            show() {
                "$@" daemon --display memory:640x480 --keyboard yes --reduced-motion --socket "$socket" 2>>log &
                until "$@" --socket "$socket" title 'Обновление, Größe' 2>/dev/null; do sleep 0.05; done
                "$@" --socket "$socket" ask Name &
                until "$@" --socket "$socket" status | grep -q prompt; do sleep 0.05; done
                for command in 'type Ada' sync "screenshot $picture" 'key enter'; do "$@" --socket "$socket" $command; done
                wait $!; "$@" --socket "$socket" quit; wait
            }
            socket=/socket picture=/alone.png show chroot root /sheen
            socket=socket picture=ordinary.png show sheen
            cmp root/alone.png ordinary.png; cat log
            """)
        #expect(answer == "Ada\nAda")
    }

    @Test func theLeanOneLoadsNoLibraryAndSaysOnceWhichFeatureIsMissing() throws {
        let log = try bench.run(
            """
            export SHEEN_SOCKET=static.sock
            strace -f -e trace=%file -o trace '\(Project.binary("sheen-lean"))' daemon --display memory:320x240 2>&1 &
            until sheen status >/dev/null 2>&1; do sleep 0.05; done
            for text in עדכון مرحبا; do sheen alert $text --qr $text --detach >/dev/null; sheen sync; done
            sheen quit; wait
            """)
        let lines = log.split(separator: "\n")
        #expect(lines.count == 2, "\(log)")
        for feature in ["right-to-left", "shaping"] {
            #expect(lines.count { $0.contains(feature) && $0.contains("static") } == 1, "\(log)")
        }
        let trace = String(utf8: try bench.read("trace"))
        #expect(trace.contains("static.sock"))
        #expect(!trace.contains(".so."))
    }

    /// Its FreeType is a build of its own. The themes have fonts with both kinds of outline.
    @Test(
        arguments: ["sheen-lean", "sheen-initramfs"], ["", "font = /usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"])
    func theLeanOnesDrawAPackedThemeAsTheWholeOneDoes(program: String, font: String) throws {
        try bench.run(
            """
            printf '[theme]\\nbase = \(ThemeFolder.gallery)/harbour\\n[text]\\n\(font)\\n' >theme.ini
            sheen pack ./theme.ini --size 640x480 --language ja --output packed
            for program in sheen '\(Project.binary(program))'; do
                export SHEEN_SOCKET=socket
                "$program" daemon --display memory:640x480 --theme ./packed --language ja --reduced-motion 2>>log &
                until sheen mode update 2>/dev/null; do sleep 0.05; done
                sheen alert 'Größe Обновление' --qr https://example.com --detach; sheen sync
                sheen screenshot "${program##*/}.png"; sheen quit; wait
            done
            """)
        #expect(try bench.read("sheen.png") == bench.read(program + ".png"))
        #expect(try bench.read("log") == [])
    }

    /// With and without /proc, and with a second process that a kernel's thread could be taken for.
    @Test(arguments: [
        "unshare -pfm chroot root /sheen", "mkdir root/proc; unshare -pf --mount-proc=root/proc chroot root /sheen",
        #"unshare -pfm sh -c 'sleep 5 & exec chroot root /sheen "$@"' sh"#,
    ])
    func asTheFirstProcessOfAContainerItStaysAClient(command: String) throws {
        #expect(try bench.run(command + " --version").hasPrefix("sheen "))
    }
}
