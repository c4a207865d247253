import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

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
        let options = "--format \(format)" + (format == .dd ? " --total \(total)" : "")
        try bench.run("sheen phase 20 60; { \(script)\n} | tee sent | sheen pipe \(options)")
        let commands = decodeEveryWay(try bench.read("sent"), with: OutputDecoder(format, totalBytes: Double(total)))
        #expect(commands.percents == commands.percents.sorted(), "\(commands)")
        #expect(Set(commands.percents).count >= 2, "\(commands)")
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
        #expect(commands.percents.last == 75)
        #expect(commands.details == ["3+0 records in", "3+0 records out"])
    }

    @Test func e2fsck() throws {
        #expect(
            try follow("mke2fs -q -t ext4 disk 64M >&2; e2fsck -fn -C 3 disk 3>&1 >&2", as: .fsck).percents.last == 100)
    }

    /// A private root with version 1 of a package, and version 2 on offer. Its hook and its script both print.
    static func aptRoot(postinst: String) -> String {
        """
        mkdir -p app/DEBIAN root/{etc/apt/{apt.conf,preferences}.d,var/{lib/dpkg/{info,updates},log/apt,cache/apt/archives/partial}}
        chmod 755 app/DEBIAN; : >root/var/lib/dpkg/status; echo "deb [trusted=yes] copy:$PWD ./" >root/etc/apt/sources.list
        cat >apt.conf <<END
        Dir "$PWD/root"; APT::Sandbox::User "$(id -un)"; Dpkg::Use-Pty 0; DPkg::Post-Invoke { "echo From the hook"; };
        DPkg::Options { "--root=$PWD/root"; "--log=/dev/null"; "--force-not-root"; "--force-script-chrootless"; };
        END
        export APT_CONFIG=$PWD/apt.conf
        offer() {
            printf 'Package: app\\nVersion: %s\\nArchitecture: all\\nMaintainer: none\\nDescription: none\\n' $1 >app/DEBIAN/control
            printf '#!/bin/sh -e\\n%s\\n' "$2" | install /dev/stdin app/DEBIAN/postinst
            dpkg-deb -b app app.deb; dpkg-scanpackages . >Packages; rm -rf root/var/lib/apt; apt-get update
        }
        { offer 1 true; apt-get -y install app; offer 2 '\(postinst)'; } >&2

        """
    }

    @Test func apt() throws {
        let upgrade = try bench.record(Self.aptRoot(postinst: "echo From the package") + Recipes.line(for: .apt))
        upgrade.expectSteadyRise()
        #expect(upgrade.commands.messages.contains { $0.contains(" app") })
        #expect(Set(upgrade.commands.details).isSuperset(of: ["From the hook", "From the package"]))
    }

    @Test func aptsFailureShowsItsCause() throws {
        let pipe = "apt-get -y -o APT::Status-Fd=3 dist-upgrade 3>&1 2>&1 | sheen pipe --format apt"
        for line in [try Recipes.line(for: .apt), pipe] {
            let failure = try Workbench().record(Self.aptRoot(postinst: "exit 7") + line).failure
            #expect(failure == "installed app package post-installation script subprocess returned error exit status 7")
        }
    }

    @Test func mender() throws {
        try bench.run(
            #"""
            mkdir -p lib/mender etc/mender share/mender/modules/v3; echo device_type=kiosk >lib/mender/device_type
            echo artifact_name=old >etc/mender/artifact_info
            printf '#!/bin/sh\n[ $1 != NeedsArtifactReboot ] || echo Yes\n' | install /dev/stdin share/mender/modules/v3/test
            head -c 32M /dev/zero >image
            mender-artifact write module-image -T test -t kiosk -n new -f image -o update.mender --compression none
            """#)
        let mounts = "mount --bind lib /var/lib; mount --bind share /usr/share; mount --bind etc /etc; "
        let install = try bench.record(mounts + Recipes.line(for: .mender), prefix: ["unshare", "-rm"])
        let percents = install.commands.percents
        #expect(install.result.status == 4, "\(install.result.errors)")
        #expect(install.failure == nil, "\(install.result.errors)")
        #expect(percents == percents.sorted())
        #expect(percents.first! < 100)
        #expect(percents.last == 100)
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

    /// installed.swu installs, and missing.swu does not.
    static let swupdateBundles =
        makeKey + """
            head -c 8M /dev/urandom >image
            for to in installed missing/installed; do
                echo "software = { version = \\"1\\"; hardware-compatibility = [\\"1\\"]; files = ({ filename = \\"image\\";
                    path = \\"/tmp/$to\\"; sha256 = \\"$(sha256sum <image | cut -c 1-64)\\"; }); }" >sw-description
                openssl cms -sign -in sw-description -out sw-description.sig -signer cert.pem -inkey key.pem -outform DER -nosmimecap -binary
                printf '%s\\n' sw-description{,.sig} image | cpio --quiet -o -H crc >${to%/*}.swu
            done
            cp image original; cp $(which swupdate swupdate-client) .
            """

    @Test func swupdateInstallsAnImageAndThenFailsToInstallOne() throws {
        try bench.run(Self.swupdateBundles)
        // Debian's build has its sockets in /tmp, so it gets one of its own.
        let privateTmp = #"exec unshare -rm sh -c 'mount --bind . /tmp; cd /tmp; exec "$@"' sh "#
        let follower = try bench.start("exec sheen follow swupdate --from swupdateprog")
        let service = try bench.start(privateTmp + "./swupdate -k cert.pem -H kiosk:1")
        let recorder = try bench.start("exec socat -u UNIX-CONNECT:swupdateprog,retry=100,interval=0.1 CREATE:sent")
        try bench.run("until [ -e sent ] && ls -l /proc/\(follower.id)/fd | grep -q socket; do sleep 0.05; done")

        try bench.run(privateTmp + "./swupdate-client installed.swu")
        try bench.expect(progress: 100)
        #expect(try bench.daemon.status()["mode"].string == "update")
        try eventually("the success") { try bench.daemon.status()["done"].isTrue }
        #expect(try bench.run("cmp original installed; cp sent success") == "")
        let commands = decodeEveryWay(try bench.read("sent"), with: SWUpdateDecoder(watching: 1))
        #expect(commands.percents.count > 20)
        #expect(commands.percents == commands.percents.sorted())
        #expect(commands.messages.contains("image"), "\(Set(commands.messages))")

        _ = try bench.start(privateTmp + "./swupdate-client missing.swu").finish()
        try eventually("the failure") { try bench.daemon.status()["failed"].isTrue }
        #expect(follower.isRunning)
        #expect(service.isRunning)
        #expect(recorder.isRunning)

        // With no splash up, the follower starts one, and ends it again after the result.
        let alone = try bench.run(
            """
            export SHEEN_SOCKET=$PWD/own.sock; trap 'kill $(jobs -p); sheen quit' EXIT
            socat -u OPEN:success,ignoreeof UNIX-LISTEN:replay & sheen follow swupdate --from replay &
            until sheen status 2>/dev/null | grep -o '"done":true'; do sleep 0.05; done; sheen wait
            """, prefix: withoutHardware)
        #expect(alone == #""done":true"#)
    }

    /// SWUpdate polls a stand-in for hawkBit, which cancels before the roll-out has begun, or in mid-download.
    @Test(arguments: [false, true])
    func aCancelledRollOutIsNoFailure(isDownloading: Bool) throws {
        try bench.run(Self.swupdateBundles)
        let script = """
            api=default/controller/v1/kiosk; mkdir -p www/$api; cp installed.swu www/bundle
            echo '{"id":"6","cancelAction":{"stopId":"5"}}' >www/$api/cancelAction
            cat >www/$api/deployment <<END
            {"id":"5","deployment":{"download":"forced","update":"forced","chunks":[{"part":"os","version":"1","name":"os",
            "artifacts":[{"filename":"bundle.swu","hashes":{"sha1":"$(sha1sum <www/bundle | cut -c 1-40)"},
            "size":$(wc -c <www/bundle),"_links":{"download-http":{"href":"$site/bundle.slow"}}}]}]}}
            END
            offer() { echo '{"config":{"polling":{"sleep":"00:00:01"}},"_links":{'"$1"'}}' >next; mv next www/$api/index; }
            offer ''
            unshare -m sh -c 'mount --bind . /tmp; cd /tmp; exec ./swupdate -k cert.pem -H kiosk:1 -u "-t default -i kiosk -u $site -p 1"' >log 2>&1 &
            sheen follow swupdate --from swupdateprog & follower=$!
            socat -u UNIX-CONNECT:swupdateprog,retry=100,interval=0.1 CREATE:sent &
            until [ -e sent ] && ls -l /proc/$follower/fd | grep -q socket; do sleep 0.05; done
            if \(isDownloading); then
                offer '"deploymentBase":{"href":"'$site/$api/deployment'"}'
                until sheen status | grep -q '"mode":"update"'; do sleep 0.05; done
            fi
            offer '"cancelAction":{"href":"'$site/$api/cancelAction'"}'
            until grep -aq stopId sent; do sleep 0.05; done; sleep 0.5
            """
        try bench.run(Workbench.webServer + script, prefix: Workbench.loopback)
        let status = try bench.daemon.status()
        #expect(!status["failed"].isTrue)
        #expect(status["mode"].string == (isDownloading ? "update" : "boot"))
        #expect(status["message"].string == (isDownloading ? "The update was cancelled." : ""))
    }
}

/// RAUC mounts its bundle, which takes root, so `make test-boot` runs this.
struct RAUCTests {
    /// Runs a line beside RAUC's service, which trusts that certificate.
    func record(_ line: String, trusting certificate: String) throws -> Workbench.Recording {
        let script = """
            mkdir bundle mnt; head -c 1M /dev/urandom >bundle/root.img; truncate -s 2M a b
            openssl req -x509 -newkey rsa:2048 -nodes -keyout /dev/null -out other.pem -subj /CN=other 2>/dev/null
            printf '[update]\\ncompatible=kiosk\\n[bundle]\\nformat=plain\\n[image.rootfs]\\nfilename=root.img\\n' >bundle/manifest.raucm
            printf '[system]\\ncompatible=kiosk\\nbootloader=noop\\nstatusfile=%s/status\\n[keyring]\\npath=\(certificate)\\n' $PWD >system.conf
            printf '[slot.rootfs.%s]\\ndevice=%s\\ntype=raw\\nbootname=%s\\n' 0 $PWD/a A 1 $PWD/b B >>system.conf
            rauc bundle --cert cert.pem --key key.pem bundle update.raucb >&2
            dbus-run-session -- sh -c 'export DBUS_SYSTEM_BUS_ADDRESS=$DBUS_SESSION_BUS_ADDRESS
                rauc -c system.conf --override-boot-slot=A --mount $PWD/mnt service >&2 & service=$!
                until rauc status >/dev/null 2>&1; do sleep 0.1; done; \(line); kill $service'
            """
        return try Workbench().record(SenderTests.makeKey + script)
    }

    @Test func aBundleIsInstalled() throws {
        let install = try record(Recipes.line(for: .rauc), trusting: "cert.pem")
        install.expectSteadyRise()
        #expect(install.status["message"].string == "Installing done.")
    }

    @Test func aBundleThatIsRefusedShowsWhy() throws {
        for line in [try Recipes.line(for: .rauc), "rauc install update.raucb | sheen pipe --format rauc"] {
            let install = try record(line, trusting: "other.pem")
            #expect(install.failure?.contains("signature verification failed") == true, "\(install.commands)")
            #expect(install.status["progress"].number != 100)
        }
    }
}
