export const defaultPort = 9803;

export interface ServerChoice {
  enabled: boolean;
  port: number;
}

/** A server that is enabled has either an address, or the `problem` that kept it from starting. */
export interface ServerStatus extends ServerChoice {
  url?: string;
  problem?: string;
}
