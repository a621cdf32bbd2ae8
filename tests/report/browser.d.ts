// Browsers have this since 2023, but Debian 12's TypeScript does not know it.
interface DecompressionStream {
  readonly readable: ReadableStream<Uint8Array>;
  readonly writable: WritableStream<Uint8Array>;
}
declare var DecompressionStream: {new (format: string): DecompressionStream};
