// What wasm-bindgen generates from web/src/bin/app.rs.
export default function init(): Promise<unknown>;
export function setWords(language: string, words: string): void;
export function start(): void;
export function evaluate(scenario: string): unknown;
export function rescue(): string;
