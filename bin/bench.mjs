import { bootstrap } from './bootstrap.mjs'

await bootstrap('../bench/run.ts', { devDependencies: true })
