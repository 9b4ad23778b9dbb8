package dev.thumbwright.agent;

import org.json.JSONException;
import org.json.JSONObject;

/** An error with one of the codes that the host knows. */
public final class Failure extends RuntimeException {
  private static final long serialVersionUID = 1;

  public final String code;

  /** The message is the cause, without a closing full stop. */
  public Failure(String code, String message) {
    super(message);
    this.code = code;
  }

  static Failure bad(String message) {
    return new Failure("BAD_ARGUMENT", message);
  }

  /** Anything thrown, with a code. */
  static Failure of(Throwable thrown) {
    if (thrown instanceof Failure) return (Failure) thrown;
    if (thrown instanceof JSONException) return bad(thrown.getMessage());
    String text = thrown.toString();
    boolean denied = thrown instanceof SecurityException && text.contains("INJECT_EVENTS");
    return new Failure(denied ? "INPUT_DENIED" : "AGENT_FAILED", text);
  }

  JSONObject toJson() throws JSONException {
    return new JSONObject().put("code", code).put("message", getMessage());
  }
}
