import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// The static program's tarball, and what the Yocto and Buildroot recipes take for granted about it.
struct TarballTests {
    static let name = "sheen-\(sheenVersion)-\(Project.architecture)"

    let bench: Workbench

    init() throws {
        bench = try Workbench()
        let tarball = "\(Project.root)/dist/\(Self.name).tar.gz"
        try Project.checkBuilt(tarball)
        try bench.run("tar -xzf '\(tarball)' --strip-components=1")
    }

    @Test func theYoctoRecipeHasItsVersionAndItsLicence() throws {
        let recipe = "\(Project.root)/Packaging/yocto/meta-sheen/recipes-core/sheen/sheen_\(sheenVersion).bb"
        let checksum = try bench.run("md5sum <licences/Sheen.txt").prefix(32)
        #expect(try run("cat", recipe).output.contains("md5=" + checksum))
    }

    @Test func theBuildrootPackageHasItsVersionAndEveryLicence() throws {
        let values = try bench.run(
            """
            make -s -f '\(Project.root)/Packaging/buildroot/package/sheen/sheen.mk' \\
                --eval='show: ; @echo $(SHEEN_VERSION) $(sort $(SHEEN_LICENSE_FILES))' show
            """)
        #expect(values == (try bench.run("echo \(sheenVersion) licences.md licences/*")))
    }

    @Test func theLeanFolderPutsTheLeanProgramInTheWholeOnesPlace() throws {
        let error = try bench.run("mkdir root; cp -dR base/. lean/. root; ! chroot root /usr/bin/sheen demo 2>&1")
        #expect(error.contains("the lean program has no demo"))
    }

    @Test func psplashsCommandsReachTheSplash() throws {
        let status = try bench.run(
            """
            mkdir -p root/run; cp -dR base/. psplash/. root; export SHEEN_SOCKET=/socket
            chroot root /usr/bin/sheen check /usr/lib/sheen/sheen.conf.d/psplash.conf
            chroot root /usr/bin/psplash --display memory:320x240 &
            until chroot root /usr/bin/psplash-write 'MSG Hello'; do sleep 0.05; done
            until chroot root /usr/bin/sheen status | grep Hello; do sleep 0.05; done
            chroot root /usr/bin/psplash-write QUIT; wait
            """)
        #expect(status.contains(#""message":"Hello""#))
    }
}
