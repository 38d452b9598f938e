// The link format, written apart from the core so that each checks the other.
import { deflateRawSync, inflateRawSync } from "node:zlib";

export const fragmentOfBytes = (bytes) => `#1.${deflateRawSync(bytes).toString("base64url")}`;

export const fragmentOf = (scenario) => fragmentOfBytes(JSON.stringify(scenario));

export const scenarioIn = (link) => JSON.parse(inflateRawSync(Buffer.from(link.match(/#1\.([\w-]+)/)[1], "base64url")));
