package dev.thumbwright.agent;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import org.json.JSONException;
import org.json.JSONObject;

/** Frames: two big-endian lengths, then a JSON head and a body of those lengths. */
final class Wire {
  static final byte[] NO_BODY = new byte[0];

  private static final int PREFIX_BYTES = 8;
  private static final int MAX_REPLY_BYTES = 16 * 1024 * 1024;

  private final DataInputStream in;
  private final OutputStream out;

  Wire(InputStream in, OutputStream out) {
    this.in = new DataInputStream(new BufferedInputStream(in));
    this.out = out;
  }

  JSONObject read(int limit) throws IOException {
    long headBytes = in.readInt() & 0xffffffffL;
    long bytes = headBytes + (in.readInt() & 0xffffffffL);
    if (bytes > limit)
      throw new Failure("TOO_LARGE", "the agent got a frame of " + bytes + " bytes");
    byte[] frame = new byte[(int) bytes];
    in.readFully(frame);
    try {
      String head = new String(frame, 0, (int) headBytes, StandardCharsets.UTF_8);
      JSONObject request = new JSONObject(head);
      request.getLong("id");
      request.getString("op");
      return request;
    } catch (JSONException | StackOverflowError e) {
      throw new Failure("AGENT_FAILED", "the agent got a malformed frame");
    }
  }

  static void checkSize(byte[] body) {
    // The rest is left for the head.
    if (body.length > MAX_REPLY_BYTES - 1024 * 1024) {
      throw new Failure("TOO_LARGE", "the reply would be " + body.length + " bytes");
    }
  }

  /** A failed write is not reported: the thread that reads learns that the host has gone. */
  synchronized void write(long id, String kind, JSONObject value, byte[] body) {
    byte[] head =
        ("{\"id\":" + id + ",\"" + kind + "\":" + value + "}").getBytes(StandardCharsets.UTF_8);
    ByteBuffer frame = ByteBuffer.allocate(PREFIX_BYTES + head.length + body.length);
    frame.putInt(head.length).putInt(body.length).put(head).put(body);
    try {
      out.write(frame.array());
    } catch (IOException e) {
      return;
    }
  }

  /** Id 0 gives the reason for hanging up. */
  void fail(long id, Failure failure, boolean sent) {
    try {
      write(id, "error", failure.toJson().put("sent", sent), NO_BODY);
    } catch (JSONException e) {
      throw new AssertionError(e);
    }
  }
}
