export { standardSchema } from "./effect-schema.ts"
export { Engine, type EngineService } from "./engine.ts"
export { leaseLog, readLog } from "./session/log.ts"
export { dayOf, emptyInfo, kindsFor, type NewSession, queryFields, recordsOf, SessionStore } from "./store/store.ts"
