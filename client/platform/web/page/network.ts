// The WebSocket and the data channel. What they carry, and which is used, is web_link.c's business.
import { type Lesson, LessonLoader } from "./lesson";
import type { Flag, Heap } from "./module";

// Arrived, of imports.h, and Carrier, of web_link.h.
const [NOTHING, OPEN, BY_STREAM, BY_DATAGRAM, END] = [0, 1, 2, 3, 4] as const;
const [STREAM, , DATAGRAM] = [0, 1, 2] as const;

// A refused connection fails at once, and the client would then dial on every frame.
const REDIAL_MS = 500;

export interface NetworkOptions {
  triesWebRtc: boolean;
  build: string;
  // Is told the server's build. False if this page may not play with it.
  onGreeting(build: string): boolean;
  onArrival(isByStream: boolean): void;
}

function describeServer(answer: string, mid: string): string {
  const [fingerprint, user, password, port, ...hosts] = answer.split(" ");
  // Through a forwarded port, only the browser knows the address that works.
  if (/^[\d.]+$/.test(location.hostname)) hosts.unshift(location.hostname);
  const candidates = [...new Set(hosts)].map(
    (host, i) => `a=candidate:${i + 1} 1 udp ${1000 - i} ${host} ${port} typ host`,
  );
  return [
    "v=0",
    "o=- 0 0 IN IP4 0.0.0.0",
    "s=-",
    "t=0 0",
    "a=ice-lite",
    `a=group:BUNDLE ${mid}`,
    "m=application 9 UDP/DTLS/SCTP webrtc-datachannel",
    "c=IN IP4 0.0.0.0",
    `a=mid:${mid}`,
    `a=ice-ufrag:${user}`,
    `a=ice-pwd:${password}`,
    `a=fingerprint:sha-256 ${fingerprint}`,
    "a=setup:passive",
    "a=sctp-port:5000",
    ...candidates,
    "a=end-of-candidates",
    "",
  ].join("\r\n");
}

function stayOnWebSocket(cause: unknown): void {
  console.warn("no WebRTC, so the game stays on its WebSocket:", cause);
}

class Connection {
  readonly arrivals: [kind: number, frame?: ArrayBuffer][] = [];
  offer: string | undefined;
  channel: RTCDataChannel | undefined;
  private readonly socket: WebSocket;
  private peer: RTCPeerConnection | undefined;

  constructor(private readonly options: NetworkOptions) {
    const url = new URL("ws", location.href);
    url.protocol = location.protocol === "https:" ? "wss:" : "ws:";
    this.socket = new WebSocket(url);
    this.socket.binaryType = "arraybuffer";
    this.socket.onclose = (): void => void setTimeout(() => this.arrive(END), REDIAL_MS);
    this.socket.onmessage = ({ data }: MessageEvent<ArrayBuffer | string>): void => {
      if (typeof data !== "string") this.arrive(BY_STREAM, data);
      else if (options.onGreeting(data)) this.arrive(OPEN);
    };
  }

  private arrive(kind: number, frame?: ArrayBuffer): void {
    this.arrivals.push([kind, frame]);
    this.options.onArrival(kind !== BY_DATAGRAM);
  }

  // The first call starts it, once play has begun. Candidates are not awaited: the server learns
  // our address from our checks.
  takeOffer(): string | undefined {
    if (this.options.triesWebRtc && !this.hasOffered) this.makeOffer().catch(stayOnWebSocket);
    const { offer } = this;
    this.hasOffered = true;
    this.offer = undefined;
    return offer;
  }

  private hasOffered = false;

  private async makeOffer(): Promise<void> {
    this.peer = new RTCPeerConnection();
    const settings = { negotiated: true, id: 1, ordered: false, maxRetransmits: 0 };
    this.channel = this.peer.createDataChannel("game", settings);
    this.channel.binaryType = "arraybuffer";
    this.channel.onmessage = ({ data }: MessageEvent<ArrayBuffer>): void =>
      this.arrive(BY_DATAGRAM, data);
    await this.peer.setLocalDescription();
    this.offer = this.ownAttribute("fingerprint:sha-256 ");
  }

  private ownAttribute(name: string): string | undefined {
    return new RegExp(`^a=${name}(\\S+)`, "m").exec(this.peer?.localDescription?.sdp ?? "")?.[1];
  }

  takeAnswer(answer: string): void {
    const sdp = describeServer(answer, this.ownAttribute("mid:") ?? "0");
    this.peer?.setRemoteDescription({ type: "answer", sdp }).catch(stayOnWebSocket);
  }

  send(carrier: number, frame: Uint8Array<ArrayBuffer>): void {
    if (carrier === DATAGRAM) {
      // It counts what this frame has sent, too, until the frame ends.
      if (this.channel?.readyState === "open" && this.channel.bufferedAmount < 1024) {
        this.channel.send(frame);
      }
    } else if (this.socket.readyState === WebSocket.OPEN) {
      if (carrier === STREAM || this.socket.bufferedAmount < 1024) this.socket.send(frame);
    }
  }

  close(): void {
    this.socket.onclose = this.socket.onmessage = null;
    this.socket.close();
    this.peer?.close();
  }
}

// The same, to a match in this page.
class LessonConnection {
  private readonly queue: [kind: number, frame?: ArrayBuffer][];
  readonly channel = undefined;

  constructor(private readonly lesson: Lesson | undefined) {
    this.queue = [[lesson === undefined ? END : OPEN]];
    lesson?.start((frame) => this.queue.push([BY_STREAM, frame]));
  }

  // The match runs whenever the client looks for news.
  get arrivals(): [kind: number, frame?: ArrayBuffer][] {
    if (this.queue.length === 0) this.lesson?.advance();
    return this.queue;
  }

  send(_carrier: number, frame: Uint8Array<ArrayBuffer>): void {
    this.lesson?.receive(frame);
  }

  takeOffer(): undefined {
    return undefined;
  }

  takeAnswer(): void {
    // It has no data channel.
  }

  close(): void {
    this.lesson?.stop();
  }
}

export function networkImports(heap: Heap, options: NetworkOptions): WebAssembly.ModuleImports {
  let connection: Connection | LessonConnection | undefined;
  const loader = new LessonLoader(options.build);
  return {
    load_lesson: (): boolean => loader.isSettled(),

    connect(toLesson: Flag): void {
      connection?.close();
      connection = toLesson ? new LessonConnection(loader.lesson) : new Connection(options);
    },
    disconnect(): void {
      connection?.close();
      connection = undefined;
    },
    receive(at: number, capacity: number, size: number): number {
      const [kind, frame = new ArrayBuffer(0)] = connection?.arrivals.shift() ?? [NOTHING];
      if (frame.byteLength > capacity) return END;
      heap.bytes(at, capacity).set(new Uint8Array(frame));
      heap.view().setUint32(size, frame.byteLength, true);
      return kind;
    },
    send(carrier: number, header: number, body: number, size: number): void {
      const frame = new Uint8Array(1 + size);
      frame[0] = header;
      frame.set(heap.bytes(body, size), 1);
      connection?.send(carrier, frame);
    },
    channel_is_open: (): boolean => connection?.channel?.readyState === "open",
    take_offer(at: number, capacity: number): boolean {
      const offer = connection?.takeOffer();
      return offer !== undefined && heap.write(offer, at, capacity);
    },
    give_answer: (answer: number): void => connection?.takeAnswer(heap.read(answer)),
  };
}
