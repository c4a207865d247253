ARCH ?= $(subst aarch64,arm64,$(shell uname -m))
DEBIAN_ARCHITECTURES = x86_64 arm64 armhf
ARCHITECTURES = $(DEBIAN_ARCHITECTURES) armv6

BUILD_PACKAGES = pkg-config libdrm-dev libfreetype-dev libpng-dev zlib1g-dev fonts-inter libharfbuzz-bin fonts-dejavu-core dpkg-dev
PEER_PACKAGES = libcairo2-dev libpixman-1-dev
CHECK_PACKAGES = $(PEER_PACKAGES) $(TEXT_PACKAGES) $(PICTURE_PACKAGES) fonts-inter-variable python3-pil socat woff2 woff-tools console-setup kbd
TEST_PACKAGES = $(CHECK_PACKAGES) binutils xvfb xdotool x11-apps libsdl2-2.0-0 qemu-user-static \
	qemu-system-x86 ipxe-qemu ovmf mmdebstrap git strace klibc-utils cpio xz-utils console-data debian-archive-keyring \
	libgtk-3-0 fonts-cantarell $(SENDER_PACKAGES)
SENDER_PACKAGES = partclone ostree flatpak zstd curl wget rsync dialog whiptail tzdata tmux locales iproute2 procps \
	pv bmap-tools e2fsprogs openssl libarchive13 libconfig9 libcurl4 libgpiod2 libjson-c5 liblua5.3-0 \
	librsync2 libswupdate0.1 liburiparser1 libwebsockets17 libzck1 libfdisk1 libjson-glib-1.0-0 libcurl3-gnutls
TEXT_PACKAGES = fonts-noto-core fonts-noto-cjk libunibreak1 fonts-wqy-microhei libfribidi0 qrencode zbar-tools
PICTURE_PACKAGES = libturbojpeg0 libgif7 librsvg2-2 libwebpdemux2 liblcms2-2 imagemagick webp icc-profiles-free colord-data libgs-common
ARM_PACKAGES = qemu-system-arm
LINT_PACKAGES = shellcheck python3-venv
BOOT_PACKAGES = cryptsetup-bin lintian dbus-daemon squashfs-tools
DRIVER_PACKAGES = linux-kbuild-6.1 gcc-12 gcc-12-arm-linux-gnueabihf device-tree-compiler kmod
SWIFT_BUILD = swift build --quiet -Xswiftc -warnings-as-errors
CORES := $(shell nproc)
SWIFT_FILES = Package.swift Sources Tests Benchmarks Examples Sysroot

# Tests that run make inherit this, and read what it prints.
MAKEFLAGS += --no-print-directory

.NOTPARALLEL:
.PHONY: program device deb static-program static static-all release install demo built-tests check test test-tools debug-programs test-program \
	run-program-tests test-threads test-guests run-kernel-tests run-other-guest-tests test-boot boot-packages run-boot-tests test-full \
	oldest-guest guests goldens pictures function-order fuzz soak bench bench-frames bench-load bench-boot bench-arm docs \
	bench-screens demo-splash demo-charger window-library lint format clean

program:
	@Scripts/install-packages $(BUILD_PACKAGES)
	Scripts/build-device $(ARCH) sheen

device: program
	Scripts/build-lean $(ARCH)

deb: device
	Scripts/build-deb $(ARCH)

static-program: program
	Scripts/link-static $(ARCH)

static: device static-program
	Scripts/build-tarball $(ARCH)

# Much of a device build uses only one core, so they run side by side.
static-all:
	@Scripts/install-packages $(BUILD_PACKAGES) mmdebstrap
	printf 'ARCH=%s\n' $(ARCHITECTURES) | xargs -n 1 -P 0 $(MAKE) static

release:
	@test -z "$$(git status --porcelain)" || { echo "A release is of one commit, so commit your changes first." >&2; exit 1; }
	@# Debian may have mended a library since it was gathered.
	rm -rf .build/libraries
	$(MAKE) static-all
	set -e; for arch in $(DEBIAN_ARCHITECTURES); do Scripts/build-deb $$arch; done
	Scripts/collect-release

# With the program built, this needs neither the compiler nor any package.
install: dist/$(ARCH)/sheen-initramfs
	Scripts/install $(ARCH) '$(DESTDIR)'

dist/$(ARCH)/sheen-initramfs: Package.swift $(shell find Sources Sysroot -type f)
	$(MAKE) device

demo: demo-$(or $(SHOW),splash)

demo-splash: program window-library
	dist/$(ARCH)/sheen demo

demo-charger: window-library
	@Scripts/install-packages $(BUILD_PACKAGES) socat libturbojpeg0 fonts-noto-core libfribidi0
	Scripts/build-device $(ARCH) Charger
	Examples/Charger/show dist/$(ARCH)/Charger

window-library:
	@[ -z "$$DISPLAY$$WAYLAND_DISPLAY" ] || Scripts/install-packages libsdl2-2.0-0

# Only the tests and what they import are built, and not the program or the benchmarks.
built-tests:
	@Scripts/install-packages $(BUILD_PACKAGES) $(CHECK_PACKAGES)
	$(SWIFT_BUILD) --product SheenPackageTests

check: built-tests
	@Scripts/run-tests $(CORES) '^SheenUnitTests\..*($(FILTER))'

# The builds, the downloads and the unit tests share the cores, and then the tests that mostly wait do.
test:
	@Scripts/install-packages $(BUILD_PACKAGES) $(CHECK_PACKAGES)
	@Scripts/beside '$(MAKE) static-program' 'Scripts/build-lean $(ARCH)' '$(MAKE) check debug-programs' '$(MAKE) test-tools'
	Scripts/build-tarball $(ARCH)
	@Scripts/beside '$(MAKE) run-program-tests' '$(MAKE) oldest-guest run-kernel-tests'

test-tools:
	@Scripts/install-packages $(TEST_PACKAGES)
	@Scripts/unpack-peers
	@Scripts/fetch-guest bookworm x86_64

# Some tests run the programs as ordinary Swift builds them.
debug-programs:
	$(SWIFT_BUILD)

test-program: built-tests debug-programs static test-tools run-program-tests

run-program-tests:
	@Scripts/run-tests $$((3 * $(CORES))) '^SheenProgramTests\.(?!RAUCTests).*($(FILTER))' --no-parallel

# ThreadSanitizer needs a build of its own, and ends a run in which it has found a race with a failure.
test-threads:
	@Scripts/install-packages $(BUILD_PACKAGES) $(CHECK_PACKAGES)
	$(SWIFT_BUILD) --sanitize thread --scratch-path .build/threads --product SheenPackageTests
	.build/threads/debug/SheenPackageTests.xctest --testing-library swift-testing --no-parallel \
		--filter 'LargeFrameTests|LatePictureTests'

test-guests: built-tests guests run-kernel-tests run-other-guest-tests

# What the program does on one real kernel for x86-64.
run-kernel-tests:
	@Scripts/run-tests $(CORES) '^SheenGuestTests\.(Installer)?GuestTests/.*($(FILTER))'

# The boots with BusyBox, and all that needs ARM.
run-other-guest-tests:
	@Scripts/run-tests $(CORES) '^SheenGuestTests\.(?!((Installer)?Guest|Boot|\w*Matrix)Tests/).*($(FILTER))'

test-boot: deb boot-packages built-tests
	Scripts/build-boot-image
	$(MAKE) run-boot-tests

boot-packages:
	@Scripts/install-packages $(BUILD_PACKAGES) $(TEST_PACKAGES) $(ARM_PACKAGES) $(BOOT_PACKAGES) $(LINT_PACKAGES)

# Whole boots share nothing, and each keeps one core busy.
run-boot-tests:
	Scripts/unpack-peers
	@Scripts/run-tests $(CORES) '\.(BootTests|RAUCTests)/.*($(FILTER))'

test-full: test-threads deb static-all built-tests guests
	@Scripts/install-packages $(BOOT_PACKAGES) $(DRIVER_PACKAGES)
	set -e; for suite in bullseye trixie-backports; do Scripts/build-guest $$suite x86_64; done
	set -e; for arch in x86_64 armhf; do Scripts/build-driver-guest $$arch; done
	Scripts/build-busybox-guest drivers armhf
	set -e; for init in systemd sysv openrc; do Scripts/build-init-image $$init; done
	set -e; for suite in bookworm trixie; do Scripts/build-kiosk-image $$suite; done
	@Scripts/run-tests 1 '(?=.*MatrixTests/).*($(FILTER))'
	@[ -n '$(FILTER)' ] || SHEEN_KERNEL=newest Scripts/run-tests 1 '^SheenGuestTests\.GuestTests/'

oldest-guest:
	@Scripts/build-guest bookworm x86_64

guests: test-tools
	@Scripts/install-packages $(BUILD_PACKAGES) $(ARM_PACKAGES)
	printf 'ARCH=%s\n' $(DEBIAN_ARCHITECTURES) | xargs -n 1 -P 0 $(MAKE) static-program
	printf '%s sheen-sweep\n' $(DEBIAN_ARCHITECTURES) | xargs -L 1 -P 0 Scripts/build-device
	Scripts/build-device arm64 Setup
	Scripts/build-device --static arm64 Charger
	set -e; for arch in $(DEBIAN_ARCHITECTURES); do \
		Scripts/build-guest bookworm $$arch; \
		Scripts/build-busybox-guest bookworm $$arch; \
	done

goldens: built-tests
	@SHEEN_REDRAW_GOLDENS=1 Scripts/run-tests $(CORES) '^SheenUnitTests\.(Golden|OneBit|Mirror|Widget|Setup|Charger|Gallery)Tests/'

pictures: program
	@Scripts/install-packages $(TEXT_PACKAGES) $(PICTURE_PACKAGES)
	Scripts/draw-pictures dist/$(ARCH)/sheen

function-order:
	@Scripts/install-packages $(BUILD_PACKAGES) binutils valgrind
	Scripts/build-device x86_64 sheen
	Scripts/order-functions

fuzz:
	@Scripts/install-packages $(BUILD_PACKAGES) $(PEER_PACKAGES) $(TEXT_PACKAGES) $(PICTURE_PACKAGES)
	Scripts/fuzz $(or $(SECONDS_EACH),300) $(TARGETS)

soak: built-tests
	@SHEEN_SOAK_COMMANDS=1000000 Scripts/run-tests 1 SoakTests

# The peers draw on one core, so Sheen is kept to one too.
bench: program
	@Scripts/install-packages $(BUILD_PACKAGES) $(PEER_PACKAGES) $(PICTURE_PACKAGES) $(TEXT_PACKAGES) python3-pil
	Scripts/build-device $(ARCH) sheen-bench
	Benchmarks/pack-brand dist/$(ARCH)/sheen
	set -e; for part in $(or $(PART),kernels paths nodes blur scenes allocations 4k daemon packed); do \
		case $$part in daemon | packed) cores= ;; *) cores='taskset -c 0' ;; esac; \
		$$cores dist/$(ARCH)/sheen-bench dist/$(ARCH)/sheen $$part; \
	done

bench-frames:
	@Scripts/install-packages $(BUILD_PACKAGES) valgrind python3
	Scripts/build-device x86_64 sheen-frames
	Benchmarks/count-frames x86_64

bench-screens:
	@Scripts/install-packages $(BUILD_PACKAGES) python3-pil valgrind xvfb qml-qt6 qt6-qpa-plugins qml6-module-qtquick \
		qml6-module-qtquick-window qml6-module-qtquick-shapes qml6-module-qtqml-models qml6-module-qtqml-workerscript \
		$(if $(filter arm64,$(PART)),qemu-user-static)
	set -e; for arch in x86_64 $(filter arm64,$(PART)); do Scripts/build-device $$arch sheen-screens; done
	Benchmarks/beside-qt $(PART)

bench-load: program
	@Scripts/install-packages $(TEXT_PACKAGES) $(PICTURE_PACKAGES) valgrind python3-pil
	Benchmarks/measure-load .build/device/$(ARCH)/release/sheen $(PART)

bench-boot: deb
	@Scripts/install-packages qemu-system-x86 mmdebstrap e2fsprogs python3
	Benchmarks/build-comparison-image
	Benchmarks/beside-plymouth $(PART)

bench-arm:
	@Scripts/install-packages $(BUILD_PACKAGES) $(PEER_PACKAGES) qemu-user-static mmdebstrap llvm python3
	set -e; for arch in arm64 armhf; do \
		sysroot=.build/sysroot/$$arch; \
		[ -d $$sysroot/usr/include/pixman-1 ] || Sysroot/make-sysroot $$arch $$sysroot libpixman-1-dev; \
		Scripts/build-device $$arch sheen-passes; Scripts/build-device $$arch sheen-frames; \
	done
	Benchmarks/count-instructions
	Benchmarks/count-frames arm64 armhf

docs:
	@Scripts/install-packages $(BUILD_PACKAGES)
	set -e; for target in Sheen SheenClient; do $(SWIFT_BUILD) --target $$target; done
	Scripts/build-reference

lint:
	@Scripts/install-packages $(BUILD_PACKAGES) $(PEER_PACKAGES) $(LINT_PACKAGES)
	swift format lint --strict --parallel --recursive $(SWIFT_FILES)
	Scripts/lint-scripts
	Scripts/check-bindings
	Scripts/check-declared-types Sources Benchmarks Examples/*/Sources
	$(SWIFT_BUILD)

format:
	swift format --in-place --parallel --recursive $(SWIFT_FILES)

clean:
	rm -rf .build dist sheen-demo
