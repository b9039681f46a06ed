// What a caller of a fleet needs. It loads neither the database's driver nor the cluster.
export { type RemoteDesk, remoteDesk } from "./remote-desk.ts"
export { type JobResult, resultsOf, untilEnded } from "./results.ts"
