import Sheen
import Testing

@testable import SheenTestSupport

/// `sheen pack`, and the initramfs hooks' use of it.
struct PackTests {
    static let script = #"""
        draw() { printf '%s\n' 'set serial 4711' 'message Größe Ωμέγα Жук' 'progress 40' "sleep ${3:-0.4}" | ${sheen:-sheen} render --size $2 --language ${language:-ja} --theme $1 --output - -; }

        """#

    let folder = ThemeFolder()
    let bench: Workbench

    init() throws { bench = try Workbench() }

    func shell(_ script: String, prefix: [String] = []) throws -> String {
        try bench.run("cd \(folder.directory.path)\n" + Self.script + script, prefix: prefix)
    }

    /// The photograph lies on its side, so that much of it is cut off.
    @Test func aHeavyBrandBecomesLightAndDrawsTheSameWithNoLibraryAndNoFont() throws {
        try folder.draw(
            """
            exif = Image.Exif(); exif[0x112] = 6
            Image.merge('RGB', [Image.effect_noise((1500, 1000), 40) for n in range(3)]).resize((6000, 4000), Image.NEAREST).save('photo.jpg', exif=exif)
            """)
        try folder.write(
            """
            [theme]\nbase = \(ThemeFolder.gallery)/daylight\n[background]\nimage = photo.jpg\nscrim = 60%
            [label version]\nshow = no\n[words ja]\nboot = 起動しています
            """)
        let bytes = try shell(
            """
            sheen pack . --output root/packed --size 800x480 --language ja >/dev/null
            draw . 800x480 >original.png
            cp '\(Project.binary("sheen-static"))' root/sheen
            sheen='chroot root /sheen' draw /packed 800x480 >packed.png
            cmp original.png packed.png
            cat root/packed/* | wc -c
            """)
        #expect(Int(bytes)! < 2_000_000)
    }

    @Test(arguments: [("ar", "800x480"), ("zh", "300x500"), ("ko", "1280x720")])
    func everyPartDrawsTheSame(language: String, size: String) throws {
        try folder.draw(
            """
            a = Image.effect_mandelbrot((900, 700), (-2, -1, 1, 1), 30).convert('RGB'); a.save('a.jpg'); a.rotate(90).save('b.png')
            a.resize((300, 200)).save('a.gif', save_all=True, append_images=[a.rotate(r).resize((300, 200)) for r in (40, 80)], duration=300)
            os.mkdir('f')
            for n in range(4): a.convert('RGBA').resize((60, 60 if n else 30)).rotate(20 * n).save('f/%d.png' % n)
            """)
        try folder.write(
            """
            [background]\nimage = b.png\nfit = center\n[text]\nfont = /usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf
            [slides]\nimages = a.jpg, b.png\ncaptions = One | "Two" ; too\nseconds = 1\nwidth = 30%\nheight = 20%\nanchor = left
            [logo]\nframes = a.gif\n[spinner]\nframes = f\nframe-rate = 3\nanchor = right\n[label a]\ntext = № {serial}\nanchor = top
            """)
        _ = try shell(
            """
            language=\(language); sheen pack . --output packed --size \(size) --language $language
            for seconds in 0.1 1.4; do cmp <(draw . \(size) $seconds) <(draw packed/ \(size) $seconds); done
            """)
        let assets = try shell(
            "echo 'theme = packed/' >sheen.conf; sheen assets --lean --config sheen.conf | grep -v packed")
        #expect(assets == "sheen.conf")
    }

    @Test func itOverwritesNothingButAnEarlierResult() throws {
        try folder.write("[theme]\nbase = " + ThemeFolder.example)
        #expect(try shell("! sheen pack . --output . 2>&1; ls").contains(". is not empty; give a new folder"))
        let names = try shell("sheen pack . --output out; sheen pack light --output out --size 80x48; ls out")
        #expect(names.hasSuffix("out: 1 kB, for 80x48\ntheme.ini"))
    }

    @Test func theHooksPackAPictureThatIsTheTheme() throws {
        try folder.draw("Image.new('CMYK', (300, 200), (255, 0, 255, 0)).save('logo.jpg')")
        let output = try shell(
            """
            for top in usr etc; do mkdir -p $top/upper $top/work; mount -t overlay -o lowerdir=/$top,upperdir=$top/upper,workdir=$top/work none /$top; done
            cp "$(command -v sheen)" /usr/bin/sheen; mkdir -p /etc/sheen
            printf 'theme = %s\\nmode = 640x400\\n' "$PWD/logo.jpg" >/etc/sheen/sheen.conf
            \(Project.root)/Packaging/initramfs-files "$PWD/initramfs"
            language=en; draw "$PWD/logo.jpg" 640x400 >original.png
            cp -r initramfs/usr /; rm logo.jpg
            draw "$PWD/logo.jpg" 640x400 | cmp - original.png
            """, prefix: ["unshare", "--mount"])
        #expect(output == "/etc/sheen/sheen.conf")
    }

    /// In a mount namespace, where the program and the config are where a device has them.
    @Test func theHooksPackTheConfiguredThemeOrElseCopyIt() throws {
        try folder.write("[theme]\nbase = \(ThemeFolder.gallery)/daylight\n[words]\nboot = 起動中")
        let output = try shell(
            """
            for top in usr etc; do mkdir -p $top/upper $top/work; mount -t overlay -o lowerdir=/$top,upperdir=$top/upper,workdir=$top/work none /$top; done
            cp "$(command -v sheen)" /usr/bin/sheen; mkdir -p /etc/sheen
            printf 'theme = %s\\nmode = 640x400\\n' "$PWD/theme.ini" >/etc/sheen/sheen.conf
            \(Project.root)/Packaging/initramfs-files "$PWD/initramfs"
            echo -; \(Project.root)/Packaging/initramfs-files /proc/none 2>/dev/null | sed 's|.*/||'
            echo -; language=en; draw "$PWD/theme.ini" 640x400 >original.png
            mkdir -p /etc/udev/rules.d; echo 'ATTR{power/control}="auto"' >/etc/udev/rules.d/other.rules
            echo 'ENV{LIBINPUT_CALIBRATION_MATRIX}="0 1 0 -1 0 1"' >/etc/udev/rules.d/touch.rules
            \(Project.root)/Packaging/initramfs-files | grep ^/etc/udev
            cp -r initramfs/usr /; rm theme.ini
            draw "$PWD/theme.ini" 640x400 | cmp - original.png
            """, prefix: ["unshare", "--mount"]
        ).split(separator: "\n-").map { $0.split(separator: "\n") }
        #expect(output[0] == ["/etc/sheen/sheen.conf"])
        #expect(["theme.ini", "logo.svg"].allSatisfy(output[1].contains))
        #expect(!output[1].contains("librsvg-2.so.2"), "the lean program could not use it")
        #expect(output[2] == ["/etc/udev/rules.d/touch.rules"])
    }
}
