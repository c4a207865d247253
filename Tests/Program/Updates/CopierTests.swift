import Foundation
import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// The manual's recipes for tools that download and copy, with Debian's own tools.
struct CopierTests {
    let bench: Workbench

    init() throws { bench = try Workbench() }

    func download(_ line: String, _ path: String) throws -> Workbench.Recording {
        let script = Workbench.webServer + "head -c 2500k /dev/urandom >www/image; url=$site/\(path)\n" + line
        return try bench.record(script, prefix: Workbench.loopback)
    }

    @Test func everyRecipeInTheManualIsInTheTableThatTheTestsRun() throws {
        let recipes = try ProgressFormat.allCases.map(Recipes.line)
        let pages = Files.names(in: Project.root + "/docs").filter { $0.hasSuffix(".md") }.map { "docs/" + $0 }
        var calls: [String] = []
        for page in pages + ["README.md"] {
            let text = try String(contentsOfFile: "\(Project.root)/\(page)", encoding: .utf8)
            calls += text.split { $0 == "\n" || $0 == "`" }.map { $0.replacingOccurrences(of: "\\|", with: "|") }
                .filter { $0.contains("sheen run -") || $0.contains("sheen pipe -") }
        }
        #expect(Set(calls) == Set(recipes))
    }

    @Test(arguments: [(ProgressFormat.curl, ""), (.curl, " -#"), (.wget, ""), (.wget, " --progress=bar:force")])
    func aDownload(format: ProgressFormat, option: String) throws {
        let line = try Recipes.line(for: format) + option
        let whole = try download(line + "; cmp image www/image", "image.slow")
        whole.expectSteadyRise()
        #expect(!whole.commands.details.contains { $0.contains("%") || $0.contains("....") }, "\(whole.commands)")

        let unsized = try download(line, "image.unsized")
        #expect(unsized.commands.contains(.pulse), "\(unsized.commands)")
        #expect(unsized.commands.percents == [100], "\(unsized.commands)")
        #expect(try download(line, "missing").failure?.contains("404") == true)
    }

    @Test func curlsFailureShowsThroughAPipeUnlessARetryMendsIt() throws {
        let pipe = "2>&1 | sheen pipe --format curl"
        #expect(try download("curl -#f -o image $url \(pipe)", "image.cut").failure?.hasPrefix("curl: (18)") == true)
        let retried = try download(
            "(until grep -q late requests; do sleep 0.05; done; sleep 0.3; cp www/image www/late) & curl -f --retry 9 --retry-all-errors -o image $url \(pipe)",
            "late")
        #expect(retried.failure == nil)
        #expect(retried.commands.details.contains { $0.hasPrefix("curl: (22)") })
    }

    @Test func rsync() throws {
        let server = """
            mkdir -p files; for name in a b; do head -c 1500k /dev/urandom >files/$name; done
            printf '[files]\\npath = %s/files\\nuse chroot = no\\n' $PWD >rsyncd.conf
            rsync --daemon --no-detach --config rsyncd.conf --port 8730 --bwlimit 1000 \
                --address 127.0.0.1 --log-file /dev/null </dev/null &
            trap 'kill $(jobs -p)' EXIT; source=rsync://127.0.0.1:8730/files/; until rsync $source &>/dev/null; do sleep 0.05; done

            """
        let line = try Recipes.line(for: .rsync)
        // As root, rsync would change its user and its files' owners.
        let asUser = ["sh", "-c", #"ip link set lo up; exec unshare --map-user=1 --map-group=1 "$@""#, "sh"]
        try bench.record(server + line + "; diff -r files app", prefix: Workbench.loopback + asUser).expectSteadyRise()
        for script in ["source=missing; " + line, "rsync missing app 2>&1 | sheen pipe --format rsync"] {
            #expect(try bench.record(script).failure?.hasSuffix("No such file or directory (2)") == true)
        }
    }

    @Test func bmaptool() throws {
        try bench.run("head -c 64M /dev/urandom >image; bmaptool create -o image.bmap image")
        let line = try "device=copy; " + Recipes.line(for: .bmaptool)
        let copied = try bench.record(line + "; cmp image copy")
        copied.expectSteadyRise()
        #expect(!copied.result.errors.contains("\r\n"), "the terminal changes no byte")
        let damaged = try bench.record("echo damage | dd of=image conv=notrunc status=none; " + line)
        #expect(damaged.failure?.hasPrefix("checksum mismatch") == true, "\(damaged.failure ?? "")")
    }

    @Test func gitsFourPassesMakeOneBar() throws {
        try bench.run(
            "git init -q source; cd source; head -c 160k /dev/urandom | split -b 1k; git add .; git -c user.name=test -c user.email=test@example.org commit -qm files"
        )
        let slowLink = #"""
            export GIT_SSH_COMMAND='git-upload-pack source | pv -q -L 80k #' GIT_SSH_VARIANT=simple; repository=server:source

            """#
        let cloned = try bench.record(slowLink + Recipes.line(for: .any))
        cloned.expectSteadyRise()
        #expect(cloned.commands.percents.contains { (20...80).contains($0) }, "\(cloned.commands)")
        #expect(cloned.commands.details.first == "Cloning into 'app'...")
        #expect(cloned.commands.percents.last == 100)
    }

    @Test func ddAndPv() throws {
        // A slow disk.
        let setUp = "head -c 12M /dev/zero >image; device=disk; rm -f disk; mkfifo disk; pv -q -L 5m <disk >copy &\n"
        let dd = try Recipes.line(for: .dd)
        try bench.record("device=copy; head -c 9M /dev/zero >image; \(dd); cmp image copy").expectEnd()
        // A FIFO cannot be synced.
        try bench.record(setUp + dd.replacing(" conv=fsync", with: "")).expectSteadyRise()
        try bench.record(setUp + Recipes.line(for: .percent)).expectSteadyRise()
    }

    @Test(arguments: ["C.UTF-8", "fr_FR.UTF-8"])
    func ddInEveryLanguage(numbers: String) throws {
        let translations = Workbench.peers + "/coreutils/usr/share/locale"
        let languages = Files.names(in: translations)
        try bench.run(
            """
            mount --bind \(translations) /usr/share/locale; localedef -i fr_FR -f UTF-8 ./fr_FR.UTF-8
            for language in \(languages.joined(separator: " ")); do for size in 1 10 1010 2000000; do
                LOCPATH=$PWD:/usr/lib/locale LC_ALL=\(numbers) LANGUAGE=$language dd if=/dev/zero of=/dev/null bs=$size count=1
            done 2>$language; done
            """, prefix: ["unshare", "-rm"])
        var wordings: Set<String> = []
        for language in languages {
            let output = try bench.read(language)
            let commands = decodeEveryWay(output, with: OutputDecoder(.dd, totalBytes: 4e6))
            #expect(commands.percents == [1, 11, 1021, 2_001_021].map { 100 * $0 / 4e6 }, "\(language)")
            #expect(
                Meter.words(among: String(utf8: output).split(separator: "\n").map(String.init)) == [], "\(language)")
            wordings.insert(commands.details[0])
        }
        #expect(languages.count >= 40, "\(wordings)")
        #expect(wordings.count >= 8, "\(wordings)")
    }

    @Test func e2fsck() throws {
        try bench.run("mke2fs -q -t ext4 disk 64M; debugfs -w -R 'set_inode_field <2> links_count 9' disk 2>&1")
        let repaired = try bench.record("device=disk; " + Recipes.line(for: .fsck))
        #expect(repaired.result.status == 1)
        #expect(repaired.failure == nil)
        #expect(repaired.commands.percents.last == 100)
        try bench.record("device=disk; " + Recipes.line(for: .fsck)).expectEnd()
    }
}

extension Workbench.Recording {
    /// For a tool that may be done before a second report has been sent.
    func expectEnd(sourceLocation: SourceLocation = #_sourceLocation) {
        #expect(
            result.status == 0, "\(result.errors)",
            sourceLocation: sourceLocation)
        #expect(
            failure == nil, "\(result.errors)",
            sourceLocation: sourceLocation)
        #expect(
            commands.percents.last == 100, "\(result.errors)",
            sourceLocation: sourceLocation)
    }
}
