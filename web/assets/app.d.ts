// What wasm-bindgen generates from web/src/main.rs.
export default function init(): Promise<unknown>;
export function start(language: string, words: string): Promise<void>;
export function work(): Promise<void>;
export function evaluate(scenario: string): string;
export function rescue(): string;
