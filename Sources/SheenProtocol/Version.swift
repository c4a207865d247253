/// The version of this release.
package var sheenVersion: String { "0.2.0" }
