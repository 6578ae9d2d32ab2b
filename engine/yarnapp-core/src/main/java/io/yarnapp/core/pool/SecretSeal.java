package io.yarnapp.core.pool;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.yarnapp.core.Fields;
import io.yarnapp.core.Hashes;
import io.yarnapp.core.Refusal;
import io.yarnapp.core.Texts;
import io.yarnapp.core.entry.PoolDefinition;
import io.yarnapp.core.record.SecretValues;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import javax.crypto.Cipher;
import javax.crypto.KeyAgreement;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/**
 * Seals runs' secrets so that only one pool can read them: ECDH on P-256 between the pool's key and
 * one of the client's, then AES-GCM bound to the run's id. The private keys are never stored.
 */
final class SecretSeal {
  /** The secret under which a pool's application has its private key. */
  static final String PRIVATE_KEY = "pool.key";

  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;

  /** The client's public key. */
  private final String sender;

  private final SecretKeySpec key;

  private SecretSeal(String sender, PrivateKey own, String others) throws GeneralSecurityException {
    KeyAgreement agreement = KeyAgreement.getInstance("ECDH");
    agreement.init(own);
    agreement.doPhase(
        KeyFactory.getInstance("EC").generatePublic(new X509EncodedKeySpec(bytes(others))), true);
    this.sender = sender;
    // Older builds of JDK 8 allow no longer key.
    this.key = new SecretKeySpec(Hashes.sha256().digest(agreement.generateSecret()), 0, 16, "AES");
  }

  static KeyPair newKeys() {
    return safely(() -> {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(256);
      return generator.generateKeyPair();
    });
  }

  static String text(Key key) {
    return text(key.getEncoded());
  }

  /** In a client: returns a seal for any number of runs. */
  static SecretSeal to(PoolDefinition pool) {
    KeyPair own = newKeys();
    return safely(() -> new SecretSeal(text(own.getPublic()), own.getPrivate(), pool.publicKey));
  }

  byte[] seal(String run, SecretValues values) throws IOException {
    byte[] nonce = Hashes.randomBytes(NONCE_BYTES);
    byte[] plain = new Fields().putMap("value", values.toMap()).toBytes();
    return new Fields()
        .put("sender", sender)
        .put("nonce", text(nonce))
        .put("sealed", text(apply(Cipher.ENCRYPT_MODE, run, nonce, plain)))
        .toBytes();
  }

  private byte[] apply(int mode, String run, byte[] nonce, byte[] input) {
    return safely(() -> {
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
      cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce));
      cipher.updateAAD(run.getBytes(UTF_8));
      return cipher.doFinal(input);
    });
  }

  private static String text(byte[] bytes) {
    return Base64.getEncoder().encodeToString(bytes);
  }

  private static byte[] bytes(String text) {
    return Base64.getDecoder().decode(text);
  }

  private static <T> T safely(Step<T> step) {
    try {
      return step.take();
    } catch (GeneralSecurityException e) {
      throw new Refusal("the sealing of secrets for the pool has failed: " + Texts.cause(e), e);
    }
  }

  private interface Step<T> {
    T take() throws GeneralSecurityException;
  }

  /** A worker's side. It keeps the last client's seal, which is slow to work out. */
  static final class Opener {
    private final String privateKey;
    private @Nullable SecretSeal last;

    Opener(String privateKey) {
      this.privateKey = privateKey;
    }

    SecretValues open(String run, byte[] file) throws IOException {
      Fields fields = Fields.parse(file);
      String sender = fields.text("sender");
      SecretSeal seal =
          last != null && last.sender.equals(sender)
              ? last
              : safely(() ->
                  new SecretSeal(
                      sender,
                      KeyFactory.getInstance("EC")
                          .generatePrivate(new PKCS8EncodedKeySpec(bytes(privateKey))),
                      sender));
      last = seal;
      return SecretValues.fromMap(
          Fields.parse(
                  seal.apply(
                      Cipher.DECRYPT_MODE,
                      run,
                      bytes(fields.text("nonce")),
                      bytes(fields.text("sealed"))))
              .map("value"));
    }
  }
}
