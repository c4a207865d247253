import Sheen
import SheenProtocol
import Testing

/// Debian's own tools, reporting to the built daemon.
struct SenderTests {
    static let makeKey = """
        openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test \
            -addext keyUsage=digitalSignature -addext extendedKeyUsage=emailProtection 2>/dev/null

        """

    let bench: Workbench

    init() throws { bench = try Workbench() }

    /// Pipes a script's output into a phase, which it must fill steadily.
    @discardableResult
    func follow(_ script: String, as format: ProgressFormat, total: Int = 1) throws -> [Command] {
        try bench.run("sheen phase 20 60; { \(script)\n} | tee sent | sheen pipe --format \(format) --total \(total)")
        let commands = decodeEveryWay(try bench.read("sent"), with: OutputDecoder(format, totalBytes: Double(total)))
        #expect(commands.percents == commands.percents.sorted() && Set(commands.percents).count >= 2, "\(commands)")
        #expect(try abs(bench.daemon.status()["progress"].number! - (20 + 0.4 * (commands.percents.last ?? 0))) < 1e-4)
        return commands
    }

    @Test(arguments: [ProgressFormat.percent, .gauge, .zenity])
    func pv(format: ProgressFormat) throws {
        #expect(
            try follow("head -c 400k /dev/zero | pv -n -s 400k -L 1m -i 0.1 2>&1 >/dev/null", as: format).percents.last
                == 100)
    }

    @Test func dd() throws {
        let script =
            "for i in 1 2 3; do head -c 1M /dev/zero; sleep 1.5; done | dd of=/dev/null bs=1M iflag=fullblock status=progress 2>&1"
        let commands = try follow(script, as: .dd, total: 4 << 20)
        #expect(commands.percents.last == 75 && commands.details == ["3+0 records in", "3+0 records out"])
    }

    @Test func e2fsck() throws {
        #expect(
            try follow("mke2fs -q -t ext4 disk 64M >&2; e2fsck -fn -C 3 disk 3>&1 >&2", as: .fsck).percents.last == 100)
    }

    @Test func apt() throws {
        let script = """
            mkdir -p app/DEBIAN root/{etc/apt/{apt.conf,preferences}.d,var/{lib/dpkg/{info,updates},log/apt,cache/apt/archives/partial}}
            printf 'Package: app\\nVersion: 1\\nArchitecture: all\\nMaintainer: none\\nDescription: none\\n' >app/DEBIAN/control
            chmod 755 app/DEBIAN; dpkg-deb -b app app.deb >&2; dpkg-scanpackages . >Packages; touch root/var/lib/dpkg/status
            echo "deb [trusted=yes] copy:$PWD ./" >root/etc/apt/sources.list
            echo "Dir \\"$PWD/root\\"; APT::Sandbox::User \\"$(id -un)\\";" >apt.conf
            export APT_CONFIG=$PWD/apt.conf; apt-get update >&2
            apt-get -y -o APT::Status-Fd=3 -oDPkg::Options::={--root=$PWD/root,--log=/dev/null,--force-not-root} install app 3>&1 >&2
            """
        let commands = try follow(script, as: .apt)
        #expect(commands.messages.contains { $0.hasPrefix("Unpacking app") } && commands.percents.last! >= 80)
    }

    @Test func mender() throws {
        let script = """
            mkdir -p data etc/mender share/mender/modules/v3; echo device_type=kiosk >data/device_type
            echo artifact_name=old >etc/mender/artifact_info; install /dev/stdin share/mender/modules/v3/test <<<'#!/bin/sh'
            head -c 4M /dev/zero >image; mender-artifact write module-image -T test -t kiosk -n new -f image -o new.mender --compression none >&2
            unshare -rm sh -ec 'mount --bind share /usr/share; mount --bind etc /etc; mender --no-syslog -l error -d $PWD/data install new.mender 2>&1 >/dev/null'
            """
        let commands = try follow(script, as: .mender)
        #expect(commands.percents.last == 100 && commands.percents.count > 50 && commands.details == [])
    }

    @Test func bmaptoolAndPsplashWriteReachTheFIFO() throws {
        let directory = try TemporaryDirectory()
        let bench = try Workbench(RunningDaemon("--fifo", directory.path + "/psplash_fifo", in: directory))
        // Debian 12's bmaptool reads that option from a variable that it has not defined, and reports only on a terminal.
        let bmaptool = "import builtins, bmaptools.CLI; builtins.pipe = 'psplash_fifo'; bmaptools.CLI.main()"
        try bench.daemon.directory.write(bmaptool.utf8, to: "bmaptool.py")
        try bench.run("head -c 8M /dev/urandom >image; bmaptool create -o image.bmap image")
        try bench.run("script -qec 'python3 bmaptool.py copy --psplash-pipe psplash_fifo image copy' /dev/null")
        try bench.expect(progress: 100)
        try bench.run(
            "ln -s $(which sheen) psplash-write; export PSPLASH_FIFO_DIR=.; ./psplash-write 'MSG Flashed'; ./psplash-write 'PROGRESS 7'"
        )
        try bench.expect(progress: 7)
        #expect(try bench.daemon.status()["message"].string == "Flashed")
        try bench.run("echo exit >psplash_fifo")
        #expect(try bench.daemon.process.finish().status == 0)
        #expect(try bench.run("PSPLASH_FIFO_DIR=. ./psplash-write QUIT || echo $?") == "255")
    }

    @Test func swupdateInstallsAnImageAndThenFailsToInstallOne() throws {
        // Debian's build has its sockets in /tmp, so it gets one of its own.
        let setUp = """
            head -c 8M /dev/urandom >image
            for to in installed missing/installed; do
                echo "software = { version = \\"1\\"; hardware-compatibility = [\\"1\\"]; files = ({ filename = \\"image\\";
                    path = \\"/tmp/$to\\"; sha256 = \\"$(sha256sum <image | cut -c 1-64)\\"; }); }" >sw-description
                openssl cms -sign -in sw-description -out sw-description.sig -signer cert.pem -inkey key.pem -outform DER -nosmimecap -binary
                printf '%s\\n' sw-description{,.sig} image | cpio --quiet -o -H crc >${to%/*}.swu
            done
            cp image original; cp $(which swupdate swupdate-client) .
            """
        try bench.run(Self.makeKey + setUp)
        let privateTmp = #"exec unshare -rm sh -c 'mount --bind . /tmp; cd /tmp; exec "$@"' sh "#
        let follower = try bench.start("exec sheen follow swupdate --from swupdateprog")
        let service = try bench.start(privateTmp + "./swupdate -k cert.pem -H kiosk:1")
        let recorder = try bench.start("exec socat -u UNIX-CONNECT:swupdateprog,retry=100,interval=0.1 CREATE:sent")
        try bench.run("until [ -e sent ] && ls -l /proc/\(follower.id)/fd | grep -q socket; do sleep 0.05; done")

        try bench.run(privateTmp + "./swupdate-client installed.swu")
        try bench.expect(progress: 100)
        #expect(try bench.daemon.status()["mode"].string == "update" && bench.run("cmp original installed") == "")
        let commands = decodeEveryWay(try bench.read("sent"), with: SWUpdateDecoder(watching: 1))
        #expect(
            commands.percents.count > 20 && commands.percents == commands.percents.sorted())
        #expect(commands.messages.contains("image"), "\(Set(commands.messages))")

        _ = try bench.start(privateTmp + "./swupdate-client missing.swu").finish()
        try eventually("the failure") { try bench.daemon.status()["failed"].isTrue }
        #expect(follower.isRunning && service.isRunning && recorder.isRunning)
    }
}

/// RAUC mounts its bundle, which takes root, so `make test-boot` runs this.
struct RAUCTests {
    @Test func aBundleIsInstalled() throws {
        let script = """
            mkdir bundle mnt; head -c 1M /dev/urandom >bundle/root.img; truncate -s 2M a b
            printf '[update]\\ncompatible=kiosk\\n[bundle]\\nformat=plain\\n[image.rootfs]\\nfilename=root.img\\n' >bundle/manifest.raucm
            printf '[system]\\ncompatible=kiosk\\nbootloader=noop\\nstatusfile=%s/status\\n[keyring]\\npath=cert.pem\\n' $PWD >system.conf
            printf '[slot.rootfs.%s]\\ndevice=%s\\ntype=raw\\nbootname=%s\\n' 0 $PWD/a A 1 $PWD/b B >>system.conf
            rauc bundle --cert cert.pem --key key.pem bundle update.raucb >&2
            dbus-run-session -- sh -c 'export DBUS_SYSTEM_BUS_ADDRESS=$DBUS_SESSION_BUS_ADDRESS
                rauc -c system.conf --override-boot-slot=A --mount $PWD/mnt service >&2 & service=$!
                until rauc status >/dev/null 2>&1; do sleep 0.1; done; rauc install $PWD/update.raucb; kill $service'
            """
        let commands = try SenderTests().follow(SenderTests.makeKey + script, as: .rauc)
        #expect(commands.percents.last == 100 && commands.messages.contains("Installing done."))
    }
}
