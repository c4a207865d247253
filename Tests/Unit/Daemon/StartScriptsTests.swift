import Sheen
import SheenBoot
import SheenDaemon
import Testing

@testable import SheenTestSupport

/// How a boot without systemd is followed.
struct StartScriptsTests {
    let machine: FakeMachine

    init() throws { machine = try FakeMachine() }

    func add(_ paths: String...) { for path in paths { machine.texts[path] = "" } }

    func start(_ words: String..., as process: Int) {
        machine.texts["/proc/\(process)/cmdline"] = words.map { $0 + "\0" }.joined()
    }

    @Test func buildrootsScriptsCountInTheOrderOfTheirNames() {
        add("/etc/init.d/rcS", "/etc/init.d/S01syslogd", "/etc/init.d/S40network", "/etc/init.d/S50x")
        let scripts = StartScripts(on: machine)
        #expect(scripts.poll() == BootReport(jobsDone: 0))
        start("/bin/sh", "/etc/init.d/S40network", "start", as: 80)
        start("x", as: 81)
        #expect(scripts.poll() == BootReport(jobsDone: 0.25, lines: ["network"]))
        #expect(scripts.poll() == BootReport(jobsDone: 0.25))
        start("/bin/sh", "/etc/init.d/S50x", "start", as: 82)
        #expect(scripts.poll().jobsDone == 0.5)
    }

    @Test(arguments: [("#id:3:initdefault:\nid:2:initdefault:\n", "2"), ("::sysinit:/etc/init.d/rcS", "5")])
    func theDefaultRunlevelFollowsTheScriptsForEveryBoot(inittab: String, level: String) {
        machine.texts["/etc/inittab"] = inittab
        add("/etc/rcS.d/S01a", "/etc/rcS.d/S02b", "/etc/rc3.d/S01c", "/etc/rc\(level).d/K01d", "/etc/rc\(level).d/S01e")
        start("/bin/sh", "/etc/init.d/e", "start", as: 80)
        #expect(StartScripts(on: machine).poll() == BootReport(jobsDone: 0.5, lines: ["e"]))
    }

    @Test func openRCsServicesCountAsTheyEndAndNeverFillTheBar() {
        add("/run/openrc/softlevel", "/etc/runlevels/sysinit/a", "/etc/runlevels/boot/b", "/etc/runlevels/default/c")
        let scripts = StartScripts(on: machine)
        add("/run/openrc/started/c", "/run/openrc/started/unplanned")
        #expect(scripts.poll() == BootReport(jobsDone: 0.25, lines: ["c"]))
        add("/run/openrc/failed/a", "/run/openrc/inactive/b")
        #expect(scripts.poll() == BootReport(jobsDone: 0.75, lines: ["a", "b"]))
    }

    @Test func aRescueShellIsFoundEvenIfItWasFirstSeenAsACopyOfInit() {
        let scripts = StartScripts(on: machine)
        start("init", as: 80)
        #expect(scripts.poll() == BootReport())
        start("/sbin/sulogin", "--force", as: 80)
        #expect(scripts.poll().needsConsole)
    }

    @Test func theKernelsCommandLineChoosesTheInitAndCanTurnTheSplashOff() {
        let usual = ["/sbin/init", "/etc/init", "/bin/init", "/bin/sh"]
        func inits(_ line: String) -> [String] { BootOptions(kernelCommandLine: line).inits(after: "/sheen") }
        #expect(inits("quiet sheen.init=") == usual)
        #expect(inits(#"sheen.init=/a sheen.init="/b c""#) == ["/b c"] + usual)
        #expect(inits("rdinit=/sheen sheen.init=/a") == ["/a", "/init"] + usual)
        #expect(inits("rdinit=/other init=/sheen") == usual)
        #expect(BootOptions(kernelCommandLine: "ro sheen.enable=0").isSplashOff)
        #expect(!BootOptions(kernelCommandLine: "x=nosplash").isSplashOff)
        #expect(BootOptions(kernelCommandLine: "ro single").leadsToShell())
        #expect(BootOptions(kernelCommandLine: "ro").leadsToShell(through: "/bin/bash"))
        #expect(!BootOptions(kernelCommandLine: "ro 3").leadsToShell(through: "/sbin/init"))
    }

    @Test func aQuotedValueOnTheKernelsCommandLineIsOneWord() {
        let line = #"ro  dm-mod.create="root,,,ro,0 8 verity 1 /dev/a" "x=nosplash y" -- s"# + "\n"
        let words = ["ro", "dm-mod.create=root,,,ro,0 8 verity 1 /dev/a", "x=nosplash y"]
        #expect(KernelCommandLine(line).kernelWords == words)
        #expect(KernelCommandLine(line).words == words + ["--", "s"])
        #expect(BootOptions(kernelCommandLine: #"dm-mod.create="verity 1 /dev/a""#).reasonForNoSplash() == nil)
    }
}
