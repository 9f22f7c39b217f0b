import { isAscii, isUtf8 } from 'node:buffer';

export type Encoding = 'bytes' | 'utf-16le' | 'utf-16be';

/** How many bytes `sniffEncoding` needs to see. */
export const SNIFF_LENGTH = 4;

// Node 20's TextDecoder reads Windows-1252 as Latin-1, which gets 0x80 to 0x9F wrong.
const WINDOWS_1252_HIGH = '€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ';

/** `bytes` is UTF-8 or Windows-1252, which only the content tells apart. */
export function sniffEncoding(head: Uint8Array): { encoding: Encoding; markLength: number } {
  const [first, second, third, fourth] = head;
  if (first === 0xef && second === 0xbb && third === 0xbf) return { encoding: 'bytes', markLength: 3 };
  if (first === 0xff && second === 0xfe) return { encoding: 'utf-16le', markLength: 2 };
  if (first === 0xfe && second === 0xff) return { encoding: 'utf-16be', markLength: 2 };
  if (first && second === 0 && third && fourth === 0) return { encoding: 'utf-16le', markLength: 0 };
  if (first === 0 && second && third === 0 && fourth) return { encoding: 'utf-16be', markLength: 0 };
  return { encoding: 'bytes', markLength: 0 };
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function decodeUtf8(bytes: Buffer): string | undefined {
  if (isAscii(bytes)) return bytes.toString('latin1');
  return isUtf8(bytes) ? bytes.toString('utf8') : undefined;
}

export function decodeWindows1252(bytes: Buffer): string {
  return bytes.toString('latin1').replace(/[\x80-\x9f]/g, (char) => WINDOWS_1252_HIGH[char.charCodeAt(0) - 0x80]!);
}

/** Decodes whole code units; a stray last byte is left out. */
export function decodeUtf16(bytes: Buffer, encoding: Encoding): string {
  const units = bytes.subarray(0, bytes.length & ~1);
  return (encoding === 'utf-16be' ? Buffer.from(units).swap16() : units).toString('utf16le');
}

/** Decodes a whole file as an editor would, without its byte order mark. */
export function decodeFile(bytes: Uint8Array): string {
  const { encoding, markLength } = sniffEncoding(bytes);
  const body = asBuffer(bytes).subarray(markLength);
  return encoding === 'bytes' ? (decodeUtf8(body) ?? decodeWindows1252(body)) : decodeUtf16(body, encoding);
}
