// What wasm-bindgen generates from web/src/bin/workbench.rs.
export default function init(): Promise<unknown>;
export function setProject(project: string): void;
export function bytesToRead(path: string, root: string | undefined): number;
export function addFile(path: string, root: string | undefined, bytes: Uint8Array): void;
export function wanted(): string[];
export function work(job: string, scenario: string): string[];
