import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.*;
import java.util.*;
import org.apache.lucene.analysis.core.KeywordTokenizer;
import org.apache.lucene.analysis.hunspell.Dictionary;
import org.apache.lucene.analysis.hunspell.HunspellStemFilter;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.store.ByteBuffersDirectory;

/** Prints the stems of each line of standard input. Arguments: DICTIONARY IGNORE_CASE. */
public class Stems {
  public static void main(String[] args) throws Exception {
    var dictionary = new Dictionary(
        new ByteBuffersDirectory(), "sorting", new FileInputStream(args[0] + ".aff"),
        List.of(new FileInputStream(args[0] + ".dic")), Boolean.parseBoolean(args[1]));
    var tokenizer = new KeywordTokenizer();
    var filter = new HunspellStemFilter(tokenizer, dictionary);
    var term = filter.getAttribute(CharTermAttribute.class);
    var words = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    try (var out = new PrintWriter(System.out, false, UTF_8)) {
      for (String word; (word = words.readLine()) != null; ) {
        tokenizer.setReader(new StringReader(word));
        filter.reset();
        var stems = new StringJoiner("\t");
        while (filter.incrementToken()) stems.add(term.toString());
        filter.close();
        out.println(stems);
      }
    }
  }
}
